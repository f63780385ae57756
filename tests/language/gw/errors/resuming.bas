10 ON ERROR GOTO 70
20 X=-4:PRINT SQR(X):PRINT "retried"
30 ERROR 200:PRINT "next"
40 ERROR 201:PRINT "never"
50 PRINT "never"
60 PRINT "line":END
70 PRINT ERR;ERL
80 IF ERR=5 THEN X=4:RESUME
90 IF ERR=200 THEN RESUME NEXT ELSE RESUME 60
100 ' expect:  5  20
110 ' expect:  2
120 ' expect: retried
130 ' expect:  200  30
140 ' expect: next
150 ' expect:  201  40
160 ' expect: line
