10 READ A,B%,C#,D$,E$,F$,G,H$
20 PRINT A;B%;C#;"[";D$;"][";E$;"][";F$;"]";G;H$
30 DATA 1E2, 2.6 ,-.5,  two  words  ," a, b: c "
40 PRINT "runs":DATA ,,12:PRINT "too"
50 ' expect:  100  3 -.5 [two  words][ a, b: c ][] 0 12
60 ' expect: runs
70 ' expect: too
