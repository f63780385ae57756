' The guess that x is whole fails at the bottom, with every caller's x and loop still open.
FOR r = 1 TO 2: PRINT Sum(40, r): NEXT
FUNCTION Sum (n%, x)
  IF n% = 0 THEN Sum = x / 8: EXIT FUNCTION
  FOR i% = 1 TO 1
    Sum = Sum(n% - 1, x + 1) + x
  NEXT
END FUNCTION
' expect:  825.125
' expect:  865.25
