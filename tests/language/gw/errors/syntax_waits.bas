10 IF 0 THEN PRINT )(
20 PRINT "a":PRINT "b";)(
30 ' expect: a
40 ' expect: b
50 ' error: test.bas:2:
60 ' error: Syntax error in 20
70 ' status: 1
