10 A(10)=1:B$(10,10)="x":PRINT A(10);A(0);B$(10,10);B$(0,0);"."
20 PRINT A(11)
30 ' expect:  1  0 x.
40 ' error: Subscript out of range in 20
50 ' status: 1
