for i = 1 to 3
  do
    print i
next i
' error: test.bas:2:3:
' error: this DO has no UNTIL
' status: 1
