10 ' After a full row, LOCATE starts from the next; USING runs across the edge.
20 CLS:PRINT STRING$(80,"x");:LOCATE 5:A=CSRLIN:B=POS(0)
30 LOCATE 7,78:PRINT USING "#####";12345;:C=SCREEN(7,80):D=POS(0)
40 LOCATE 9,80:PRINT "x";TAB(80);"y";:E=CSRLIN:F=POS(0):LOCATE 25,1:PRINT CHR$(29);CHR$(31);
50 G=CSRLIN:H=POS(0):PRINT "z";CHR$(12);:I=SCREEN(25,1):LOCATE 9,9:VIEW PRINT:J=CSRLIN
60 PRINT:PRINT A;B;C;D;E;F;G;H;I;J
1000 ' expect: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx123
1010 ' expect: 45x
1020 ' expect: yz
1030 ' expect:  5  1  51  3  10  2  25  1  32  1
