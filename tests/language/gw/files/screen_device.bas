10 OPEN "SCRN:" FOR OUTPUT AS 1:PRINT "a";:PRINT#1,,"b":WRITE#1,"c"
20 PRINT ERDEV;EXTERR(0)
1000 ' expect: a             b
1010 ' expect: "c"
1020 ' expect:  0  0
