ON ERROR GOTO handler
Divide
leaves = 1
Divide
out1: PRINT "out"
leaves = 0
RETURN
END
handler: PRINT ERR;
IF leaves THEN RESUME out1
RESUME NEXT
SUB Divide
  GOSUB inner
  PRINT "never"
inner: x = 1 / x
  PRINT "on"
  EXIT SUB
END SUB
' expect:  11 on
' expect:  11 out
' expect:  3
' options: --dialect qbasic
