10 PRINT STR$(5);STR$(-5);STR$(.5);STR$(1E+10);"|"
20 PRINT VAL("12x");VAL(" -1 2");VAL("1E2");VAL("&HFF");VAL("x");VAL("")
30 PRINT HEX$(255);" ";HEX$(-1);" ";HEX$(65535);" ";OCT$(8);" ";OCT$(-1)
40 PRINT ASC("AB");CHR$(66);STRING$(3,42);STRING$(2,"xy");SPACE$(2);LEN(CHR$(0))
50 ' expect:  5-5 .5 1E+10|
60 ' expect:  12 -12  100  255  0  0
70 ' expect: FF FFFF FFFF 10 177777
80 ' expect:  65 B***xx   1
