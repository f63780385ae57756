10 ' The smallest singles keep their digits, and a negated zero its sign.
20 A=1E-38:PRINT A;-A;3E-39;4.5E-39;STR$(A);SQR(A);LOG(A);CDBL(A);CDBL(7E-39)
30 FOR I=-1 TO 1:N=-I:N#=-CDBL(I):PRINT ASC(MID$(MKS$(N),3));ASC(MID$(MKD$(N#),7));N:NEXT
40 Z=-0!:FOR I=1 TO 2:PRINT ASC(MID$(MKS$(Z),3));ASC(MID$(MKS$(I*Z),3));Z=0:NEXT
50 A#=-1.5:PRINT INT(A#);INT(A#/4);INT(-A#);INT(A#*4);FIX(A#);INT(A#*1D16+.25)
1000 ' expect:  1E-38 -1E-38  3E-39  4.5E-39  1E-38 1E-19 -87.49823  1.000000005110564D-38
1010 ' expect:  7.000000105838869D-39
1020 ' expect:  0  0  1
1030 ' expect:  128  128  0
1040 ' expect:  128  128 -1
1050 ' expect:  128  0 -1
1060 ' expect:  128  0 -1
1070 ' expect: -2 -1  1 -6 -1 -1.5D+16
