10 REM Life on a 60 by 60 board for 3000 generations: two-dimensional arrays of singles
20 DIM A(61,61),B(61,61)
30 FOR Y=1 TO 60: FOR X=1 TO 60: A(Y,X)=-((X*X+Y*Y*3+X*Y) MOD 7<3): NEXT X,Y
40 FOR G=1 TO 3000
50 FOR Y=1 TO 60: FOR X=1 TO 60
60 N=A(Y-1,X-1)+A(Y-1,X)+A(Y-1,X+1)+A(Y,X-1)+A(Y,X+1)+A(Y+1,X-1)+A(Y+1,X)+A(Y+1,X+1)
70 IF N=3 THEN B(Y,X)=1 ELSE IF N=2 THEN B(Y,X)=A(Y,X) ELSE B(Y,X)=0
80 NEXT X,Y
90 FOR Y=1 TO 60: FOR X=1 TO 60: A(Y,X)=B(Y,X): P=P+B(Y,X): NEXT X,Y
100 NEXT G
110 PRINT P
