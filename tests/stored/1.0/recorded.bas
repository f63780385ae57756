10 INPUT "Name";N$
20 PRINT "Hi ";N$;" at ";TIME$
30 K$=INKEY$:IF K$="" THEN 30
40 PRINT "key ";K$
