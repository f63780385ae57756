COMMON SHARED first()
n = 3: DIM SHARED second(n): ERASE second
Prepare
PRINT UBOUND(first); UBOUND(second)
SUB Prepare
  DIM first(7), second(8)
END SUB
' expect:  7  8
