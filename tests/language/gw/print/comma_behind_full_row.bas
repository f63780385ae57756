10 ' A full row ends at the comma, which then moves to the second zone of the next.
20 PRINT STRING$(80,"-"),POS(0);CSRLIN
1000 ' expect: --------------------------------------------------------------------------------
1010 ' expect:                15  2
