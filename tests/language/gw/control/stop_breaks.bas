10 PRINT "before":STOP:PRINT "never"
20 ' expect: before
30 ' error: Break in 10
