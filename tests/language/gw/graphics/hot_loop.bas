10 ' Machine code sees what GET has put into an array, and DRAW sees the loop's variables.
20 SCREEN 2:DIM A%(3):FOR I=1 TO 4000:PSET (0,0),I AND 1:S=S+A%(2)
30 GET (0,0)-(7,0),A%:S=S+A%(2):NEXT
40 FOR I=1 TO 4000:N=I MOD 3:DRAW "BM0,0BR=N;":U=U+POINT(0):NEXT:PRINT S;U
1000 ' expect:  512000  4000
