PRINT USING "a## c##b"; 1; TAB(20); 3; SPC(3); 4
PRINT USING "###"; 1 2
' expect: a 1 c               3b   a 4 c
' expect:   1  2
' options: --dialect qbasic
