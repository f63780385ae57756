10 FOR I%=32766 TO 32767:PRINT I%;:NEXT
20 ' expect:  32766  32767
30 ' error: Overflow in 10
40 ' status: 1
