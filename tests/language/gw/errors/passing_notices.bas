10 X=1/Z:PRINT X
20 X=-1E+38:X=X*10:PRINT X
30 ' expect: Division by zero
40 ' expect:  1.701412E+38
50 ' expect: Overflow
60 ' expect: -1.701412E+38
