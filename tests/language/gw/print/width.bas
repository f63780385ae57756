10 ON ERROR GOTO 70
20 WIDTH 40:PRINT 1,2,3
30 WIDTH 60
40 WIDTH "DATA",40
50 WIDTH LPRINT 0
60 END
70 PRINT "error";ERR;"in";ERL:RESUME NEXT
1000 ' expect:  1             2
1010 ' expect:  3
1020 ' expect: error 5 in 30
1030 ' expect: error 64 in 40
1040 ' expect: error 5 in 50
