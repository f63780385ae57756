10 A$=STRING$(254,"x"):A$=A$+"y":PRINT LEN(A$);RIGHT$(A$,2)
20 A$=A$+"z"
30 ' expect:  255 xy
40 ' error: String too long in 20
50 ' status: 1
