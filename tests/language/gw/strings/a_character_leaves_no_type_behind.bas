10 PRINT MID$("xyz",2,1)
20 A%=CINT(1-P%):PRINT A%
30 ' expect: y
40 ' expect:  1
