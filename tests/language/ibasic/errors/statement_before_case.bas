select 1
  print "stray"
  case 1: print "one"
endselect
' error: test.bas:2:
' error: expected CASE
' status: 1
