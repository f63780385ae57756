CONST side = 4, room = side * 2 - 1
TYPE Spot
  x AS INTEGER
END TYPE
DIM word AS STRING * room, p(2) AS Spot, q AS Spot
word = "abcdefghijk": p(1) .x = 3: q.x = 2
PRINT word; p(1). x; q .x
' expect: abcdefg 3  2
