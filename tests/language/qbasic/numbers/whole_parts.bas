x = -2.6: d# = -16777217.6#: k& = -16777217
PRINT INT(x); FIX(x); ABS(x); INT(1E+10); INT(d#); ABS(k&)
r% = INT(x): PRINT r%; STR$(ABS(x)); VAL("5 eggs"); VAL("5 hens")
' expect: -3 -2  2.6  1E+10 -16777218  16777217
' expect: -3  2.6 0  5
