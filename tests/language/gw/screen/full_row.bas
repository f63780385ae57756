10 WIDTH 40:PRINT STRING$(40,"=")
20 PRINT CSRLIN
30 PRINT STRING$(43,"-")
40 ' expect: ========================================
50 ' expect:
60 ' expect:  3
70 ' expect: ----------------------------------------
80 ' expect: ---
