10 ON ERROR GOTO 100
20 X=5 "s": X=7
30 PRINT X
40 FOR I=1 TO 2: NEXT I,
50 OPEN "R",2,"U" 16
60 PRINT LOF(2)
70 END
100 PRINT ERR;ERL: RESUME NEXT
110 ' expect:  2  20
120 ' expect:  5
130 ' expect:  1  40
140 ' expect:  2  50
150 ' expect:  52  60
160 ' options: --dialect gw
