10 ' A number that is too large is announced before the run, and is no error in it.
20 ON ERROR GOTO 50:PRINT "start"
30 PRINT 1E+99;-1D+99;1.701412E+38
40 END
50 PRINT "trapped":RESUME NEXT
1000 ' expect: Overflow
1010 ' expect: Overflow
1020 ' expect: start
1030 ' expect:  1.701412E+38 -1.701411834604692D+38  1.701412E+38
