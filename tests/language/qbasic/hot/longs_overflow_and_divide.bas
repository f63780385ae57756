ON ERROR GOTO failed
FOR n& = -9 TO 9 STEP 6: PRINT n& \ 4; n& MOD 4; CINT(n&) \ 2; CINT(n&) MOD 2: NEXT
up& = 2147483645: down& = -2147483646: times& = 1
FOR i% = 1 TO 3: up& = up& + 1: down& = down& - 1: times& = times& * 2000: NEXT
PRINT up&; down&; times&; errors%
END
failed: errors% = errors% - (ERR = 6): RESUME NEXT
' expect: -2 -1 -4 -1
' expect:  0 -3 -1 -1
' expect:  0  3  1  1
' expect:  2  1  4  1
' expect:  2147483647 -2147483648  4000000  3
