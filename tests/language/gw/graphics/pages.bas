10 ' Each page has its own pixels, and SCREEN keeps a page that is left out.
20 SCREEN 7,,1,0:PSET (99,99),4:PCOPY 1,2:SCREEN ,,0:A=POINT(99,99):SCREEN ,,2:B=POINT(99,99)
30 SCREEN 8:PSET (99,99):SCREEN ,,2:C=POINT(99,99):SCREEN ,,0:PRINT A;B;C
1000 ' expect:  0  4  15
