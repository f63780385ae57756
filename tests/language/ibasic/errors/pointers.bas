def p: pointer
#p = 5
' error: POINTER is not supported
' error: a pointer is not supported
' status: 1
