declare Ghost()
Ghost()
print Unheard(1)
goto nowhere
' error: GHOST is declared, but has no SUB
' error: UNHEARD
' error: there is no LABEL NOWHERE
' status: 1
