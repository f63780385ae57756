REDIM SHARED g(10) AS LONG
Count g()
' expect:  5001  5001
SUB Count (a() AS LONG)
  FOR i& = 1 TO 20000
    IF i& = 15000 THEN REDIM g(30000) AS LONG
    a(5) = a(5) + 1
  NEXT
  PRINT a(5); g(5)
END SUB
