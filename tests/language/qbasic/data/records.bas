TYPE Spot
  x AS INTEGER
  y AS DOUBLE
END TYPE
TYPE Thing
  tag AS STRING * 4
  at AS Spot
END TYPE
DIM t AS Thing, all(1 TO 3) AS Thing
PRINT LEN(t); ASC(t.tag)
t.tag = "a": t.at.x = 2: all(2).tag = "second": all(2).at.x = 3
t = all(t.at.x)
PRINT t.tag; t.at.x
Move all(1).at: SWAP all(1), all(3)
all(3).tag = "": q.r = 5
Show all(): PRINT q.r
SUB Move (s AS Spot): s.x = s.x + 7: END SUB
SUB Show (a() AS Thing): PRINT "["; a(3).tag; "]"; a(3).at.x; a(1).at.x;: END SUB
' expect:  14  0
' expect: seco 3
' expect: [    ] 7  0  5
' options: --dialect qbasic
