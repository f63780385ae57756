SCREEN 12
DIM s(300), t(300), u(300)
LINE (0, 0)-(31, 7), 15, BF
GET (0, 0)-(31, 7), s
Grab t(), 15
Grab u(), 0
CLS
Show s(): Show u(): Show t()
PUT (200, 200), t, PSET: PRINT POINT(205, 202)
Nest 1
After s(), u(), 1
SUB Grab (p(), c)
  LINE (0, 0)-(31, 7), c, BF
  GET (0, 0)-(31, 7), p
END SUB
SUB Show (p())
  PUT (100, 100), p, PSET: PRINT POINT(105, 102);
END SUB
SUB Nest (depth)
  DIM own(300)
  Grab own(), 15 * depth
  IF depth THEN Nest 0
  Show own()
END SUB
SUB After (p(), q(), depth)
  IF depth THEN After q(), q(), 0
  PUT (100, 100), p, PSET: PRINT POINT(105, 102);
END SUB
' expect:  15  0  15  15
' expect:  0  15  0  15
