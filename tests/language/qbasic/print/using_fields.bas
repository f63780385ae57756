PRINT USING "#.## "; .125; 2.675; -.5
PRINT USING "#.##########"; 1 / 3
PRINT USING "##.##^^^^^ "; 234.56; 1D+200
PRINT USING "### "; 1234567; 12345678!; 70000
PRINT USING "$$##.##"; -12345
PRINT "a"; TAB(4.5); "b"; SPC(2.5); "c"
' expect: 0.13 2.67 -.50
' expect: 0.3333333433
' expect:  2.35E+002  1.00D+200
' expect: %1234567 % 12E+06 %70000
' expect: %-$12345.00
' expect: a  b  c
