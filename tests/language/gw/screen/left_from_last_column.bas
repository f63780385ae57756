10 ' A box's right side is drawn upwards: left, up, and the next character.
20 CLS:LOCATE 5,80:PRINT "a";CHR$(29);CHR$(30);"b";CHR$(29);CHR$(30);"c";
30 LOCATE 9,1:PRINT SCREEN(4,80);SCREEN(3,80)
40 ' expect: abc 98  99
