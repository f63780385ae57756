10 ON ERROR GOTO 170
20 OPEN "I",1,"MISSING"
30 PRINT#1,"x"
40 OPEN "O",1,"A":OPEN "O",1,"B"
50 OPEN "O",2,"A"
60 INPUT#1,A
70 KILL "A"
80 CLOSE:OPEN "I",1,"A":INPUT#1,A
90 CLOSE:OPEN "R",1,"A",4:GET 1,0
100 PRINT#1,"too long"
110 OPEN "X",2,"B"
120 OPEN "O",2,"A*B"
130 OPEN "O",2,"NONE\B"
140 OPEN "O",2,"COM1:"
150 IOCTL#1,"x"
160 END
170 PRINT "error";ERR;"in";ERL:RESUME NEXT
1000 ' expect: error 53 in 20
1010 ' expect: error 52 in 30
1020 ' expect: error 55 in 40
1030 ' expect: error 55 in 50
1040 ' expect: error 54 in 60
1050 ' expect: error 55 in 70
1060 ' expect: error 62 in 80
1070 ' expect: error 63 in 90
1080 ' expect: error 50 in 100
1090 ' expect: error 54 in 110
1100 ' expect: error 64 in 120
1110 ' expect: error 76 in 130
1120 ' expect: error 68 in 140
1130 ' expect: error 5 in 150
9999 ' error: ON ERROR caught this in line 140: COM1: is not supported
