10 DIM A(2),B$(2):A(1)=5:B$(1)="x":A=7
20 ERASE A,B$:DIM A(20,2),B$(30):PRINT A(20,1);LEN(B$(1));A
30 CLEAR:DIM A(1):PRINT A
40 ERASE Z
50 ' expect:  0  0  7
60 ' expect:  0
70 ' error: Illegal function call in 40
80 ' status: 1
