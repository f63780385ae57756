10 OPEN "R.DAT" AS 1 LEN=10:FIELD 1,6 AS N$,4ASV$:FIELD#1,10 AS ALL$
20 LSET N$="ab":RSET V$="c":PUT 1,2:LSET N$="much too long":PUT#1
30 PRINT LOC(1);LOF(1)
40 GET 1,2:PRINT "[";ALL$;"]";EOF(1)
50 GET 1:PRINT N$:GET 1:PRINT EOF(1);ASC(N$)
60 N$="own":LSET N$="x":PRINT "[";N$;"]";ASC(ALL$)
1000 ' expect:  3  30
1010 ' expect: [ab       c] 0
1020 ' expect: much t
1030 ' expect: -1  0
1040 ' expect: [x  ] 0
