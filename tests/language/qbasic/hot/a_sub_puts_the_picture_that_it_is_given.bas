SCREEN 13
DIM red%(10), blue%(10)
PSET (0, 0), 4: GET (0, 0)-(0, 0), red%
PSET (0, 0), 1: GET (0, 0)-(0, 0), blue%
FOR i = 1 TO 3000
  sum = sum + Shown(red%()) * 10 + Shown(blue%())
NEXT
PRINT sum
' expect:  123000
FUNCTION Shown (picture%())
  PUT (100, 100), picture%, PSET
  Shown = POINT(100, 100)
END FUNCTION
