TYPE Entry
  id AS LONG
  word AS STRING * 4
END TYPE
DIM e AS Entry, back(1 TO 2) AS Entry, sprites(1 TO 40) AS INTEGER
e.id = 70000: e.word = "ab"
OPEN "ENTRY.DAT" FOR BINARY AS #1
PUT #1, , e: PUT #1, , e: SEEK #1, 9: GET #1, , back(2)
PRINT LOF(1); back(2).id; back(2).word; FirstLong&(1)
SCREEN 13
PSET (0, 0), 9: GET (0, 0)-(1, 1), sprites(21): PUT (99, 99), sprites(21), PSET
PRINT sprites(1); sprites(21); POINT(99, 99)
FUNCTION FirstLong& (number)
  GET number, 1, FirstLong&
END FUNCTION
' expect:  16  70000 ab   70000
' expect:  0  16  9
' options: --dialect qbasic
