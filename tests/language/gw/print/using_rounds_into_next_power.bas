10 PRINT USING "##.##^^^^";9.999
20 PRINT USING "#.## ";.006;.004
30 PRINT USING "$$#.##";.5
40 PRINT USING "##.#";1E+20
1000 ' expect:  1.00E+01
1010 ' expect: 0.01 0.00
1020 ' expect:  $0.50
1030 ' expect: % 1E+20
