TYPE Part
  id AS INTEGER
  label AS STRING * 3
  price AS DOUBLE
END TYPE
DIM a AS Part, b AS Part
ON ERROR GOTO failed
OPEN "B.DAT" FOR BINARY AS #200
n& = -2: x = 1.5: s$ = "ab" + CHR$(26)
PUT #200, , n&: PUT #200, , x: PUT #200, , s$
PRINT LOF(200); SEEK(200); LOC(200); EOF(200); FREEFILE; FILEATTR(200, 1)
GET #200, 1, m&: GET #200, , y: t$ = "  ": GET #200, , t$
PRINT m&; y; t$; EOF(200); ASC(INPUT$(5, 200)); EOF(200)
OPEN "R.DAT" FOR RANDOM AS #1 LEN = LEN(a)
a.id = 7: a.label = "bolt": a.price = .25
PUT #1, 2, a: GET #1, 2, b
PRINT b.id; b.label; b.price; LOF(1)
s$ = "abc": PUT #1, 3, s$: GET #1, 3, t$
PRINT t$; LOF(1); EOF(1)
s$ = SPACE$(12): PUT #1, 1, s$
OPEN "T.TXT" FOR OUTPUT AS #2: WRITE #2, 70000, STRING$(300, "x"): CLOSE #2
OPEN "T.TXT" FOR INPUT AS #2: INPUT #2, n&, s$: SEEK #2, 2: INPUT #2, m&
PRINT n&; LEN(s$); m&; LOF(2)
SYSTEM
failed: PRINT "error"; ERR: RESUME NEXT
' expect:  11  12  11  0  1  32
' expect: -2  1.5 ab 0  26 -1
' expect:  7 bol .25  26
' expect: abc 31  0
' expect: error 59
' expect:  70000  300  0  310
