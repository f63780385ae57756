DIM a(20)
ON ERROR GOTO 90
ERROR 5
30 a(20) = 1
ERROR 5
Fail
RUN 50
50 PRINT a(20)
END
90 PRINT ERL;: RESUME NEXT
SUB Fail
  ERROR 5
END SUB
' expect:  0  30  0  0
' options: --dialect qbasic
