10 ' A tune can name variables and elements, or hold their VARPTR$.
20 ON ERROR GOTO 90:DIM N(2,2),T$(1):N(1,2)=85:I=1:J%=2:T$(1)="O9":A$="L65":K=7
30 PLAY "N=N(I,1);XT$(0);O="+VARPTR$(J%):PRINT "sound"
40 PLAY "N=N(I,J%);"
50 PLAY "XT$[1];"
60 PLAY "X"+VARPTR$(A$)
70 PLAY "O="+VARPTR$(K):PLAY "N=N(3,0);":PLAY "X"+VARPTR$(K)
80 END
90 PRINT ERR;ERL:RESUME NEXT
1000 ' expect: sound
1010 ' expect:  5  40
1020 ' expect:  5  50
1030 ' expect:  5  60
1040 ' expect:  5  70
1050 ' expect:  9  70
1060 ' expect:  13  70
