10 ON ERROR GOTO 30:A=1+"a":A$=1:A="a":A$="a"-"b":A=("a"<1):A$=-1+A$
20 END
30 PRINT ERR;:RESUME NEXT
40 ' expect:  13  13  13  13  13  13
