10 INPUT A%:PRINT A%
20 INPUT D#:PRINT D#
1000 ' input: 40000
1010 ' input: 7
1020 ' input: .1
1030 ' expect: ? 40000
1040 ' expect: Overflow
1050 ' expect: ?Redo from start
1060 ' expect: ? 7
1070 ' expect:  7
1080 ' expect: ? .1
1090 ' expect:  .1
