10 ON ERROR GOTO 100 ' options: --dialect gw
20 SOUND ON ' expect:  2  20
30 SOUND 440,1,8 ' expect:  2  30
40 PLAY "V8" ' expect:  5  40
50 NOISE 4,15,1 ' expect:  2  50
60 END
100 PRINT ERR;ERL: RESUME NEXT
