10 ' A line that only waits for a key trap ends the run when no key can come.
20 ON KEY(1) GOSUB 40:KEY(1) ON:PRINT "waiting"
30 GOTO 30
40 RETURN
1000 ' expect: waiting
