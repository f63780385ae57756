10 OPTION BASE 1:DIM A(2):A(1)=1:A(2)=2:PRINT A(1)+A(2)
20 PRINT A(0)
30 ' expect:  3
40 ' error: Subscript out of range in 20
50 ' status: 1
