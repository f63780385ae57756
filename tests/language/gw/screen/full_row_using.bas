10 ' After a full row, PRINT leaves an empty one, but USING and WRITE do not.
20 CLS:LOCATE 1,76:PRINT USING "#####";1:A=CSRLIN
30 LOCATE 1,76:WRITE "abc":B=CSRLIN:LOCATE 1,76:PRINT "abcde":PRINT A;B;CSRLIN
1000 ' expect:     1
1010 ' expect: "abc"
1020 ' expect: abcde
1030 ' expect:
1040 ' expect:  2  2  3
