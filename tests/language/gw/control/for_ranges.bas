10 FOR I=1 TO 3:PRINT I;:NEXT:PRINT I
20 FOR I=3 TO 1 STEP -1:PRINT I;:NEXT I:PRINT I
30 FOR X=0 TO 1 STEP .25:PRINT X;:NEXT:PRINT
40 FOR I%=5 TO 1:PRINT "never":NEXT:PRINT "skipped"
50 N=3:FOR I=1 TO N:N=9:PRINT I;:NEXT:PRINT
60 FOR I=1 TO 10:PRINT I;:I=I*2:NEXT:PRINT
70 ' expect:  1  2  3  4
80 ' expect:  3  2  1  0
90 ' expect:  0  .25  .5  .75  1
100 ' expect: skipped
110 ' expect:  1  2  3
120 ' expect:  1  3  7
