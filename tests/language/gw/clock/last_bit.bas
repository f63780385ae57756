10 REM The repeatable clock rounds down to 23 bits: at noon, to 128ths of a second.
20 FOR I=1 TO 6:PRINT (TIMER-43200!)*128;:NEXT
30 ' expect:  0  6  12  19  25  32
