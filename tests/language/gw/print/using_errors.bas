10 ON ERROR GOTO 80
20 PRINT USING "text ";1
30 PRINT USING "##";"a"
40 PRINT USING "&";1
50 PRINT USING "";1
60 PRINT USING STRING$(25,"#");1
70 END
80 PRINT "error";ERR;"in";ERL:RESUME NEXT
1000 ' expect: text error 5 in 20
1010 ' expect: error 13 in 30
1020 ' expect: error 13 in 40
1030 ' expect: error 5 in 50
1040 ' expect: error 5 in 60
