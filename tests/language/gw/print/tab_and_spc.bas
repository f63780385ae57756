10 PRINT "abc";TAB(6);"d";TAB(2);"e";SPC(3);"f"
20 PRINT TAB(85);"g";SPC(82);"h";TAB(0);"i"
30 PRINT TAB(3):PRINT "j"
1000 ' expect: abc  d
1010 ' expect:  e   f
1020 ' expect:     g  h
1030 ' expect: i
1040 ' expect:   j
