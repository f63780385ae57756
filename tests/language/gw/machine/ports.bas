10 OUT &H3D9,1:WAIT &H3DA,8:WAIT &H3DA,8,8:MOTOR:PRINT INP(&H201);STICK(0);STRIG(0);PEN(0)
20 WAIT 1,1
30 ' error: port &H1 is not supported
40 ' status: 1
50 ' expect:  0  0  0  0
