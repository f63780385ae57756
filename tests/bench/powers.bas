10 REM Numbers below two million that sum the fifth powers of their digits: STR$, MID$ and VAL
20 DIM P(9): FOR D=0 TO 9: P(D)=D*D*D*D*D: NEXT
30 FOR N=10 TO 1999999
40 N$=STR$(N): S=0
50 FOR I=2 TO LEN(N$): S=S+P(VAL(MID$(N$,I,1))): NEXT
60 IF S=N THEN T=T+N
70 NEXT
80 PRINT T
