10 ' Only digits make a line number, and a search for DATA sees only what follows a colon.
15 IF K THEN 60 ELSE K=1
20 GOTO 15E1
50 PRINT "fifty"
60 IF 0 THEN DATA 1 ELSE DATA 2
70 READ A:PRINT A:DATA 3
80 GOTO 1 00
90 PRINT "ninety"
100 PRINT ERL*1E1
899 END
1001 ' expect:  3
1002 ' expect:  0  0
