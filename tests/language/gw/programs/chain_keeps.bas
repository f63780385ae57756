10 ' CHAIN copies a FIELD variable, and overlooks a COMMON name with square brackets.
20 OPEN "O",2,"NEXT.BAS":PRINT#2,"10 FIELD 1,3 AS N$:LSET N$=SPACE$(3):PRINT F$;G$(1);A(1);B(1)":CLOSE
30 OPEN "R",1,"DATA",6:FIELD 1,3 AS F$:FIELD 1,2 AS G$(1):LSET F$="abc":A(1)=1:B(1)=2
40 COMMON F$,G$(),A(),B[1]
50 CHAIN "NEXT"
1000 ' expect: abcab 1  0
