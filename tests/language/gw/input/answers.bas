10 INPUT "Three";A%,B,C$:PRINT A%;B;"[";C$;"]"
20 INPUT "Quoted: ",A$,B$:PRINT "[";A$;"][";B$;"]"
30 INPUT I,V(I):PRINT V(2)
40 INPUT A:PRINT A
1000 ' input: 2.6, 1e3 ,  x y
1010 ' input: " a,b ",c"d
1020 ' input: 2,&H10
1030 ' input:
1040 ' expect: Three? 2.6, 1e3 ,  x y
1050 ' expect:  3  1000 [x y]
1060 ' expect: Quoted: " a,b ",c"d
1070 ' expect: [ a,b ][c"d]
1080 ' expect: ? 2,&H10
1090 ' expect:  16
1100 ' expect: ?
1110 ' expect:  0
