10 ' PAINT stops at a row that has its colour already, and tiles keep to the screen's grid.
20 SCREEN 1:LINE (0,0)-(8,8),3,B:LINE (1,4)-(7,4),1:PAINT (2,2),1,3
30 LINE (11,0)-(22,8),3,B:PAINT (13,2),CHR$(&H60)+CHR$(0)+CHR$(9),3:GOSUB 900
890 END
900 DIM R$(8):FOR Y=0 TO 8:FOR X=0 TO 22
910 R$(Y)=R$(Y)+MID$(".123456789ABCDEF",POINT(X,Y)+1,1):NEXT:NEXT
920 FOR Y=0 TO 8:PRINT R$(Y):NEXT:RETURN
1000 ' expect: 333333333..333333333333
1010 ' expect: 311111113..3..........3
1020 ' expect: 311111113..3..21..21..3
1030 ' expect: 311111113..312..12..123
1040 ' expect: 311111113..3..........3
1050 ' expect: 3.......3..3..21..21..3
1060 ' expect: 3.......3..312..12..123
1070 ' expect: 3.......3..3..........3
1080 ' expect: 333333333..333333333333
