10 ' An argument's range, or a missing program, goes before a mistake further on.
20 ON ERROR GOTO 900
30 POKE 65536!
40 KEY 0
50 CHAIN "NONE",10,ALL,X
60 LOAD "NONE",
70 RUN ""
80 WIDTH "LPT1:" 40
90 END
900 PRINT ERR;:RESUME NEXT
1000 ' expect:  6  5  53  53  52  2
