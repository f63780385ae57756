10 REM The most pancake flips over all orders of 9: subscripts that come out of arrays
20 N=9: DIM P(N),Q(N),C(N): FOR I=1 TO N: P(I)=I: C(I)=1: NEXT
30 FOR I=1 TO N: Q(I)=P(I): NEXT: F=0
40 K=Q(1): IF K=1 THEN 70
50 FOR I=1 TO INT(K/2): T=Q(I): Q(I)=Q(K+1-I): Q(K+1-I)=T: NEXT
60 F=F+1: GOTO 40
70 IF F>M THEN M=F
80 S=S+F: R=2
90 IF C(R)=R THEN C(R)=1: R=R+1: IF R>N THEN 130 ELSE 90
100 J=1: IF R MOD 2=0 THEN J=C(R)
110 SWAP P(J),P(R): C(R)=C(R)+1
120 GOTO 30
130 PRINT M;S
