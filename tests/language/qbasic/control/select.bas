FOR i% = 1 TO 7
  SELECT CASE i%
  CASE 1
  CASE 2.4: PRINT "two ";
  CASE 3 TO 4, IS > 6: PRINT "range ";
  CASE 4, 5: PRINT "five ";
  CASE ELSE: PRINT "else ";
  END SELECT
NEXT
SELECT CASE "m": CASE "a" TO "z": PRINT "letter": END SELECT
' expect: two range range five else range letter
' options: --dialect qbasic
