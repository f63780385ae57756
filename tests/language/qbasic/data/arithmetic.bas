ON ERROR GOTO report
x = 16777216: PRINT (x + 1) - x; INT(.7 * 10); INT(2.3 * 100); 1E+30 * 1E+30 / 1E+30
a# = 1 / 3: PRINT a#; 4000 / 7; 40000 / 7
c = 1 / 3: PRINT c = 1 / 3; CINT(2.5); CINT(3.5); CLNG(-70000.5); 7.5 \ 2; 100000! AND 65535
i% = 32767: l& = 100000
n = i% + 1
n = l& * l&
i% = l&
FOR i% = 32767 TO 32767: NEXT
PRINT n
x = 2.75: i% = INT(x): l& = FIX(x): j% = ABS(SQR(x)): PRINT i%; l&; j%
FOR d# = 1 TO 1.5 STEP .3: PRINT d#;: NEXT: PRINT
END
report: PRINT ERR;: RESUME NEXT
' expect:  1  6  229  1E+30
' expect:  .3333333333333333  571.4286  5714.285714285715
' expect:  0  2  4 -70000  4  34464
' expect:  6  6  6  6  0
' expect:  2  2  2
' expect:  1  1.300000011920929
' options: --dialect qbasic
