10 ' Doubles that hold whole numbers beyond 32 bits: sixes from a congruential generator
20 X#=1: M#=2147483647#
30 FOR I=1 TO 6000000!
40 X#=X#*48271!: X#=X#-INT(X#/M#)*M#
50 IF X#-INT(X#/6)*6=5 THEN N=N+1
60 NEXT I
70 PRINT N;X#
