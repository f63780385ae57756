10 A$="abcdefghijklmnopqrstuvwxyz0123456789"
20 FOR L=31 TO 33:B$=A$:B$=LEFT$(B$,L)
30 PRINT INSTR(B$,"a");INSTR(B$,"q");INSTR(B$,"5");INSTR(B$,"6");INSTR(B$,"7")
40 NEXT
50 PRINT INSTR("","a");INSTR("a",RIGHT$("",1));RIGHT$(A$,1)
60 ' expect:  1  17  0  0  0
61 ' expect:  1  17  32  0  0
62 ' expect:  1  17  32  33  0
63 ' expect:  0  1 9
