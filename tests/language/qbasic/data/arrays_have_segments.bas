REM $DYNAMIC
DIM a%(20000), b%(20000), c&(20000)
a%(0) = 11: a%(20000) = 22: c&(20000) = 33: n% = 44
PRINT VARPTR(a%(0)); VARPTR(b%(3)); VARSEG(a%(0)) = VARSEG(b%(0))
DEF SEG = VARSEG(a%(0)): BSAVE "A.BIN", 0, 40002
Fetch b%()
PRINT b%(0); b%(20000)
DEF SEG = VARSEG(c&(20000)): PRINT PEEK(VARPTR(c&(20000)));
DEF SEG = VARSEG(n%): PRINT PEEK(VARPTR(n%))
SCREEN 12: DRAW "BM0,0 R=" + VARPTR$(b%(20000)): PRINT POINT(0)
SUB Fetch (p%())
  DEF SEG = VARSEG(p%(0)): BLOAD "A.BIN", 0
END SUB
' expect:  0  6  0
' expect:  11  22
' expect:  33  44
' expect:  22
