10 DIM A(10):ON ERROR GOTO 70
20 N=10:GOSUB 50:PRINT I
30 N=12:GOSUB 50:PRINT I
40 END
50 FOR I=1 TO N:A(I)=A(I-1)+1:NEXT
60 RETURN
70 PRINT "error";ERR;"at";I:RESUME NEXT
80 ' expect:  11
81 ' expect: error 9 at 11
82 ' expect: error 9 at 12
83 ' expect:  13
