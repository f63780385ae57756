10 PRINT 7\2;-7\2;7\-2;7.6\2.4;7/2
20 PRINT 7 MOD 3;-7 MOD 3;7 MOD -3;7.6 MOD 3
30 PRINT 40000\2
40 ' expect:  3 -3 -3  4  3.5
50 ' expect:  1 -1  1  2
60 ' error: Overflow in 30
70 ' status: 1
