ON ERROR GOTO report
GOTO past
DIM fixed(-2 TO 2, 5 TO 6) AS LONG, one(1 TO 3)
past: fixed(-2, 6) = 70000
PRINT fixed(-2, 6); LBOUND(fixed); UBOUND(fixed, 2)
ERASE fixed: PRINT fixed(-2, 6)
one(0) = 1
n = 4: DIM d(n TO 9)
DIM d(n TO 9)
Fill one(): Fill d(): PRINT one(1); d(4); d(9)
Grow d(): PRINT LBOUND(d); d(7)
ERASE d: d(7) = 1
PRINT
END
report: PRINT "error"; ERR;: RESUME NEXT
SUB Fill (a())
  FOR i = LBOUND(a) TO UBOUND(a): a(i) = i: NEXT
END SUB
SUB Grow (a()): REDIM a(7 TO 20): END SUB
' expect:  70000 -2  6
' expect:  0
' expect: error 9 error 10  1  4  9
' expect:  7  0
' expect: error 9
' options: --dialect qbasic
