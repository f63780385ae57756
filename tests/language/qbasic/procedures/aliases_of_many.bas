DIM SHARED g, k
g = 1: h = 5
Bump g: Bump h: Bump k: PRINT g; h; k
u = 1: Both u, u: Both u, h: PRINT u; h
DIM a(3): a(1) = 2: Both a(1), a(1): PRINT a(1)
g = 0: Down g, 2: Down h, 0: PRINT g
Outer
SUB Bump (x)
  x = x + 1: PRINT g;: Raise: PRINT x
END SUB
SUB Raise: g = g + 10: END SUB
SUB Both (a, b)
  a = a + 1: b = b * 10
END SUB
SUB Down (x, n)
  IF n THEN Down x, n - 1
  FOR x = x TO x + 1: PRINT g;: NEXT
END SUB
SUB Outer
  v = 3: Both v, v: PRINT v
END SUB
' expect:  2  12
' expect:  12  6
' expect:  22  1
' expect:  32  6  1
' expect:  21  60
' expect:  3
' expect:  0  1  2  3  4  5  6  6  6
' expect:  40
