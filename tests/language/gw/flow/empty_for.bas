10 ' A loop with an empty range leaves its counter at the first value.
20 FOR I=5 TO 4:PRINT "never":NEXT:FOR J%=1 TO 2 STEP -1:NEXT:PRINT I;J%
1000 ' expect:  5  1
