TYPE Pair
  k AS INTEGER
  v AS INTEGER
END TYPE
DIM r AS Pair, a(3) AS Pair, f AS STRING * 4
plain.name% = 7: PRINT PEEK(VARPTR(plain.name%))
ON ERROR GOTO Refused
x = VARPTR(r)
x = VARSEG(a(0))
x = VARPTR(a(1).k)
x = VARPTR(f)
PRINT
ON ERROR GOTO 0
BSAVE "R.BIN", VARPTR(r), 4
Refused: PRINT ERR; : RESUME NEXT
' expect:  7
' expect:  5  5  5  5
' error: the address of a record, a field or a fixed string is not supported
' status: 1
