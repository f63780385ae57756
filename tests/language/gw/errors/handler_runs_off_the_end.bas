10 ON ERROR GOTO 20:ERROR 5
20 PRINT "handled"
30 ' expect: handled
40 ' error: No RESUME
50 ' status: 1
