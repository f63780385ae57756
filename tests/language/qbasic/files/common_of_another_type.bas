COMMON n&, x!
n& = 1: x! = 5
OPEN "NEXT.BAS" FOR OUTPUT AS #1
PRINT #1, "COMMON m&, a%"
PRINT #1, "PRINT m&; a%"
CLOSE
CHAIN "NEXT"
' error: NEXT.BAS:1:12: error: Type mismatch
' status: 1
