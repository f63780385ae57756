10 ' A number below the last place still rounds up into it. One of 1E+16 or more fits no field.
20 PRINT USING "#.## ";.007;.004:PRINT USING "# ";.6;.4
30 PRINT USING "####################";1E+17:PRINT USING "$$#.#^^^^";123
1000 ' expect: 0.01 0.00
1010 ' expect: 1 0
1020 ' expect: % 1E+17
1030 ' expect: $12.3E+01
