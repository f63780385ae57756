10 ' A full row has no zone left, so the comma only ends it.
20 PRINT STRING$(80,"-"),POS(0);CSRLIN
1000 ' expect: --------------------------------------------------------------------------------
1010 ' expect:  1  2
