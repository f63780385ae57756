10 ON ERROR GOTO 500
20 KEY 1,"Help"+CHR$(13):KEY ON:FOR C=1 TO 14:A$=A$+CHR$(SCREEN(25,C)):NEXT:PRINT A$
30 LOCATE 25,1:KEY OFF:PRINT SCREEN(25,2)
40 FOR K=3 TO 10:KEY K,"":NEXT:KEY LIST
490 END
500 PRINT ERR;:RESUME NEXT
510 ' expect:  1Help←  2RUN←
520 ' expect:  5  32
530 ' expect: F1 Help←
540 ' expect: F2 RUN←
550 ' expect: F3
560 ' expect: F4
570 ' expect: F5
580 ' expect: F6
590 ' expect: F7
600 ' expect: F8
610 ' expect: F9
620 ' expect: F10
