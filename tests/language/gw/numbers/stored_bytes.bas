10 ' A tenth is stored with all 56 bits, and a single that became a double with its own 24.
20 A$=MKD$(.1#):GOSUB 60:A$=MKD$(.1):GOSUB 60:A$=MKS$(-1.5):GOSUB 60
30 PRINT CVD(MKD$(19.99#))=19.99#
40 END
60 FOR I=1 TO LEN(A$):PRINT HEX$(ASC(MID$(A$,I)));" ";:NEXT:PRINT:RETURN
1000 ' expect: CD CC CC CC CC CC 4C 7D
1010 ' expect: 0 0 0 0 CD CC 4C 7D
1020 ' expect: 0 0 C0 81
1030 ' expect: -1
