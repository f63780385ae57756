' The SWAP branches in its middle, since a parameter is another name for one of its variables.
DIM SHARED a%, b%
ON ERROR GOTO failed
a% = 1: b% = 2
Stir a%
PRINT a%; b%
' expect:  2  1
Stir b%
PRINT a%; b%
' expect:  1  2
END
failed: RESUME NEXT
SUB Stir (n%)
  n% = n% + 0
  DO
    q% = 1 \ i%
    SWAP a%, b%
    i% = i% + 1
  LOOP UNTIL i% = 5
END SUB
