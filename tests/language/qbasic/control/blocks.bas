FOR i = 1 TO 4
  IF i = 1 THEN 'a remark opens a block
    PRINT "one";
  ELSEIF i = 2 THEN PRINT "two";
  ELSE IF i = 3 THEN PRINT "three"; ELSE PRINT "more"
  ENDIF
NEXT
IF i THEN REM this does not
DO WHILE n < 2: n = n + 1: LOOP
DO UNTIL n = 4: n = n + 1: LOOP
DO: n = n + 1: LOOP WHILE n < 6
DO: n = n + 1: LOOP UNTIL n
WHILE n < 9: n = n + 1: WEND
PRINT n
DO
  FOR i = 1 TO 9
    FOR j = 1 TO 9
      IF j = 2 THEN EXIT FOR
      IF i = 3 THEN EXIT DO
  NEXT j, i
LOOP
PRINT i; _
  j
' expect: onetwothreemore
' expect:  9
' expect:  3  1
' options: --dialect qbasic
