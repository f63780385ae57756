10 PRINT INT(2.7);INT(-2.1);FIX(2.7);FIX(-2.7);CINT(2.5);CINT(-2.5);INT(100000.5)
20 PRINT ABS(-3);ABS(-1.5#);SGN(-9);SGN(0);SGN(.1);CSNG(1.25#);CDBL(.5)
30 ' expect:  2 -3  2 -2  3 -3  100000
40 ' expect:  3  1.5 -1  0  1  1.25  .5
