10 ' Fractions and SIN in Microsoft's arithmetic: the turning points of damped pendulums
20 FOR P=1 TO 200: A=P/100: V=0
30 FOR T=1 TO 5000
40 W=V-(SIN(A)+V*.02)*.01: A=A+W*.01
50 IF W*V<0 THEN N=N+1
60 V=W
70 NEXT T,P
80 PRINT N
