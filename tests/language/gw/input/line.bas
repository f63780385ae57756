10 LINE INPUT "Say: ";A$:PRINT "[";A$;"]"
20 INPUT;"Stay";B:PRINT " here"
1000 ' input:  a, "b"
1010 ' input: 5
1020 ' expect: Say:  a, "b"
1030 ' expect: [ a, "b"]
1040 ' expect: Stay? 5 here
