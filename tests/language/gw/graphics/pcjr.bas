10 ' The PCjr's and Tandy's modes need no option. Their rows lie in two or four banks.
20 CLEAR ,,,32768!:DEF SEG=&HB800:SCREEN 3:PSET (159,1),9:A=PEEK(&H2000+79):B=POINT(160,0)
30 SCREEN 5:PSET (0,7),12:C=PEEK(&H6000+160):SCREEN 6:POKE 1,128:D=POINT(0,0)
40 VIEW PRINT 1 TO 25:LOCATE 25:PRINT A;B;C;D
1000 ' expect:  9 -1  192  2
