10 A$="abcdef":B$=A$
20 MID$(A$,2,2)="XYZ":PRINT A$;" ";B$
30 MID$(A$,5)="1234":PRINT A$
40 LSET A$="ab":PRINT A$;"|":RSET A$="ab":PRINT A$;"|"
50 MID$(A$,7)="x"
60 ' expect: aXYdef abcdef
70 ' expect: aXYd12
80 ' expect: ab    |
90 ' expect:     ab|
100 ' error: Illegal function call in 50
110 ' status: 1
