Count 10, visits&
PRINT Fib&(20); visits&; Back$("typein")
FUNCTION Fib& (n%)
  IF n% < 2 THEN Fib& = n% ELSE Fib& = Fib&(n% - 1) + Fib&(n% - 2)
END FUNCTION
SUB Count (depth, total&)
  DIM own(1 TO 2)
  own(2) = depth
  total& = total& + 1
  IF depth THEN GOSUB deeper: GOSUB deeper
  IF own(2) <> depth THEN PRINT "lost"
  EXIT SUB
deeper: Count depth - 1, total&: RETURN
END SUB
FUNCTION Back$ (s$)
  IF s$ > "" THEN Back$ = Back$(MID$(s$, 2)) + LEFT$(s$, 1)
END FUNCTION
' expect:  6765  2047 niepyt
' options: --dialect qbasic
