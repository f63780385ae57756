10 ' PEEK and POKE reach numbers, elements and text; the first subscript runs fastest.
20 DIM M%(2,3):A%=258:B=1:C$="HI"+"":P=0:I=0:S=0:M%(1,2)=7
30 PRINT PEEK(VARPTR(A%));PEEK(VARPTR(B)+3);VARPTR(M%(1,2))-VARPTR(M%(0,0));PEEK(VARPTR(M%(1,2)))
40 P=VARPTR(C$):POKE PEEK(P+1)+256*PEEK(P+2)+1,79:POKE VARPTR(B)+3,131:PRINT C$;PEEK(P);B
50 P=VARPTR(A%):FOR I=1 TO 3000:POKE P,I AND 1:S=S+A%:NEXT:PRINT S
60 BSAVE "M",VARPTR(M%(0,0)),24:M%(1,2)=0:BLOAD "M",VARPTR(M%(0,0)):PRINT M%(1,2)
1000 ' expect:  2  129  14  7
1010 ' expect: HO 2  4
1020 ' expect:  769500
1030 ' expect:  7
