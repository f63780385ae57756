10 PRINT VAL(" 1 2");VAL("1"+CHR$(9)+"2");VAL("1"+CHR$(28));VAL("1E1X");VAL("-&HF");VAL("--1")
1000 ' expect:  12  12  0  10 -15  0
