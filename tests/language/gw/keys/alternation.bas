10 FOR I=1 TO 6:PRINT LEN(INKEY$);:NEXT:PRINT
20 WHILE INKEY$<>"":WEND:INPUT A$
30 PRINT LEN(INKEY$);INKEY$
40 IF INKEY$<>"never" THEN 40
50 ' input: ab
60 ' input: kept
70 ' input: z
80 ' expect:  0  1  0  1  0  1
90 ' expect: ? kept
100 ' expect:  0 z
