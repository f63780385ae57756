10 ' What drawing refuses, and what it lets pass.
20 ON ERROR GOTO 900:DIM A%(1):PSET (1,1):CIRCLE ("a",1),1:PRINT:SCREEN 2
30 PSET (40000,1):PSET (1,1),256:CIRCLE (9,9),-1:CIRCLE (9,9),1,1,7:LINE (1,1)-(2,2),1,X:PRINT
40 GET (0,0)-(9,9),A%:PUT (0,0),Z%:PAINT (1,1),"":PAINT (-1,-1):COLOR 1:SCREEN 2,,1:PRINT
50 A$="XA$;":DRAW A$:DRAW "S0":DRAW "Q":VIEW (1,1)-(1,9):WINDOW (0,0)-(0,1):PALETTE 2,1:PRINT
60 CIRCLE (9,9),32767:LINE (-9000,-9000)-(9000,-8000):PRINT "far"
890 END
900 PRINT ERR;:RESUME NEXT
1000 ' expect:  5  5
1010 ' expect:  6  5  5  5  2
1020 ' expect:  5  5  5  5  5
1030 ' expect:  7  5  5  5  5  5
1040 ' expect: far
