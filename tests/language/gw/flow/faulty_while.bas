10 ' WEND tests the condition itself, so going on after an error there leaves the loop.
20 ON ERROR GOTO 90
30 WHILE "A"
40 PRINT "body"
50 WEND
60 WHILE I<2 X:I=I+1:WEND
70 END
90 PRINT ERR;ERL:RESUME NEXT
1000 ' expect:  13  30
1010 ' expect: body
1020 ' expect:  13  30
1030 ' expect:  2  60
1040 ' expect:  2  60
