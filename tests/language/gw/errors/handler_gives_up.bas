10 ON ERROR GOTO 30
20 GOTO 999
30 PRINT ERR:ON ERROR GOTO 0
40 ' expect:  8
50 ' error: Undefined line number in 20
60 ' status: 1
