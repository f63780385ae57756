10 ON ERROR GOTO 20:ERROR 5
20 PRINT "once":X=LOG(0)
30 ' expect: once
40 ' error: Illegal function call in 20
50 ' status: 1
