10 A%=32767:B%=-32768
20 PRINT A%+1;B%-1;A%*A%;-B%
30 A%=2.5:B%=-2.5:PRINT A%;B%
40 A%=32767:A%=A%+1
50 ' expect:  32768 -32769  1.073676E+09  32768
60 ' expect:  3 -3
70 ' error: Overflow in 40
80 ' status: 1
