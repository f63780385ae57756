COMMON SHARED level AS INTEGER, who$, marks()
n = 3: DIM marks(1 TO n)
level = 4: who$ = "Ann": marks(2) = 7: other = 1
OPEN "NEXT.BAS" FOR OUTPUT AS #1
PRINT #1, "COMMON stage%, player AS STRING, scores()"
PRINT #1, "PRINT stage%; player; scores(2); level; other"
CLOSE
CHAIN "NEXT"
' expect:  4 Ann 7  0  0
