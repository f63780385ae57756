SCREEN 12
k = 99
ON ERROR GOTO Refused
Walk
ON ERROR GOTO 0
DRAW "R=k;"
Refused: PRINT ERR; : RESUME NEXT
SUB Walk
  DIM k AS INTEGER
  k = 10: a$ = "R20"
  DRAW "R=k;"
  DRAW "Xa$;"
  PLAY "L=k;"
  DRAW "BM0,0 R=" + VARPTR$(k) + "X" + VARPTR$(a$): PRINT POINT(0)
END SUB
' expect:  5  5  5  30
' error: expected a VARPTR$ in the place of the name
' status: 1
