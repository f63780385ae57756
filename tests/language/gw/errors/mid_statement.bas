10 ' Replacing no characters is no error, even behind the string's end.
20 A$="ABC":MID$(A$,9,0)="X":MID$(A$,2)="XYZ":PRINT A$
30 MID$(A$,4)="X"
1000 ' expect: AXY
1010 ' error: Illegal function call in 30
1020 ' status: 1
