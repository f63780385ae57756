for i = 1 to 3
  if i = 2 then next i
next i
' error: test.bas:2:17:
' error: this NEXT is in a one-line IF, but its FOR is not
' status: 1
