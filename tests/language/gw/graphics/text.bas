10 ' Text in a graphics mode is pixels, which scroll and can be drawn over.
20 SCREEN 7:COLOR 5:LOCATE 24,1:PRINT "A";CHR$(219):A=POINT(9,177):B=SCREEN(23,1)
30 LINE (0,176)-(7,183),1,BF:C=SCREEN(23,1):PRINT A;B;C
1000 ' expect: A█
1010 ' expect:  5  65  219
