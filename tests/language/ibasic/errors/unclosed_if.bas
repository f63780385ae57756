print "never"
if 1 > 0
  print "open"
' error: test.bas:2:1:
' error: this IF has no ENDIF
' status: 1
