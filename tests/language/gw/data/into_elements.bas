10 READ I,A(I),I,A$(I):PRINT A(2);A$(3)
20 DATA 2,20,3,thirty
30 ' expect:  20 thirty
