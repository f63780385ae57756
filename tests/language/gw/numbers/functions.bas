10 ' The original's approximations show in the last digit, and in huge angles.
20 PRINT ATN(1);4*ATN(1);SIN(1.5);COS(1.5);TAN(256);LOG(65536!)
30 PRINT SIN(1E+30);COS(1E+30);SIN(.0001);EXP(0);EXP(-90);LOG(1)
40 PRINT 2^10;(-2)^3;2^-2;0^0;0^.5;(-1)^40001!
50 PRINT EXP(89):PRINT 0^-1:PRINT (-1E-30)^-3
60 X=1.1:Y=2:PRINT X^Y=X^2
1000 ' expect:  .7853983  3.141593  .9974951  7.073721E-02  25.11156  11.09036
1010 ' expect:  0  1  .0001  1  0  0
1020 ' expect:  1024 -8  .25  1  0 -1
1030 ' expect: Overflow
1040 ' expect:  1.701412E+38
1050 ' expect: Division by zero
1060 ' expect:  1.701412E+38
1070 ' expect: Overflow
1080 ' expect: -1.701412E+38
1090 ' expect: -1
