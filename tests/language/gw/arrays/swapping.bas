10 A$(1)="one":B$="two":SWAP A$(1),B$:PRINT A$(1);B$
20 A(1)=2:A(2)=7:I=1:SWAP I,A(I):PRINT I;A(1);A(2)
30 N%=1:SWAP I,N%
40 ' expect: twoone
50 ' expect:  2  1  7
60 ' error: Type mismatch in 30
70 ' status: 1
