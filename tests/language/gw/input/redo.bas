10 INPUT A,B:PRINT A+B
1000 ' input: 1
1010 ' input: 1,2,3
1020 ' input: 1,x
1030 ' input: 4,5
1040 ' expect: ? 1
1050 ' expect: ?Redo from start
1060 ' expect: ? 1,2,3
1070 ' expect: ?Redo from start
1080 ' expect: ? 1,x
1090 ' expect: ?Redo from start
1100 ' expect: ? 4,5
1110 ' expect:  9
