TYPE Pair
  k AS INTEGER
  v AS INTEGER
END TYPE
DIM SHARED a(2) AS Pair, b(2, 2) AS Pair, i%
DEF FNbump
  i% = 2: FNbump = 0
END DEF
CALL Fill: n%(0) = 5: n%(i%) = n%(Bump(i%)): PRINT n%(1); n%(2)
CALL Fill: a(i%) = a(Bump(i%)): Show
CALL Fill: SWAP a(i%), a(FNbump): Show
CALL Fill: b(1, 0) = a(1): a(0) = b(i%, Bump(i%)): Show
FUNCTION Bump (j%)
  j% = 2
END FUNCTION
SUB Fill
  FOR n = 0 TO 2: a(n).k = n: a(n).v = 10 + n: NEXT
  i% = 1
END SUB
SUB Show
  PRINT a(0).k; a(0).v; a(1).k; a(1).v; a(2).k; a(2).v
END SUB
' expect:  5  0
' expect:  0  10  0  10  2  12
' expect:  1  11  0  10  2  12
' expect:  1  11  1  11  2  12
