10 ' Without --allow-shell a listing sees only its own settings.
20 PRINT "[";ENVIRON$("HOME");ENVIRON$(1);"]"
30 ENVIRON "mode=fast":PRINT ENVIRON$("MODE");" ";ENVIRON$(1)
40 ENVIRON "MODE=":PRINT "[";ENVIRON$("MODE");"]"
1000 ' expect: []
1010 ' expect: fast MODE=fast
1020 ' expect: []
