10 FOR N=0 TO 3:ON N GOSUB 50,60:PRINT ".";:NEXT:PRINT
20 ON 1.6 GOTO 30,40
30 PRINT "never"
40 ON -1 GOTO 30
50 PRINT "one";:RETURN
60 PRINT "two";:RETURN
70 ' expect: .one.two..
80 ' error: Illegal function call in 40
90 ' status: 1
