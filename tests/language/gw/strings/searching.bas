10 PRINT INSTR("banana","an");INSTR(3,"banana","an");INSTR("banana","x");INSTR(7,"banana","a")
20 PRINT INSTR("banana","");INSTR(4,"banana","");INSTR("","");INSTR("a","ab")
30 ' expect:  2  4  0  0
40 ' expect:  1  4  0  0
