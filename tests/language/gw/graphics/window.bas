10 ' WINDOW scales, VIEW moves the origin, and PUT takes a lower corner where y grows upwards.
20 SCREEN 2:DIM A%(9):VIEW (10,20)-(101,90):A=POINT(0):B=POINT(1):WINDOW (0,0)-(1,1)
30 PSET (.3,.3):C=POINT(0):D=POINT(1):GET (.3,.3)-(.3,.33),A%:PUT (.5,.5),A%:E=POINT(.5,.5)
40 PRINT A;B;C;D;E;POINT(2);PMAP(.3,0);PMAP(8,2);POINT(2,2)
1000 ' expect:  46  35  27  49  1  .5  27  8.791209E-02 -1
