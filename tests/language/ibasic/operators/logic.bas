print 12 | 10, 12 & 10, 12 || 10, 12 or 10, 12 and 10
print 1 = 0 | 2 > 1, 1 = 1 & 2 = 3, 1 | 2 & 4, (3 > 2) + (2 > 1)
print not 0, not 5, not(-1), not 1 = 2, not(0) + 1
if -1 then print "a",
if 0.5 then print "b",
if 2 & 1 then print "never",
if 2 | 1 then print "c"
print "a" < "b", "a" < "B", "ab" > "a", "" = "", "a" <> "a"
' expect: 14 8 6 14 8
' expect: 1 0 1 2
' expect: 1 0 0 1 2
' expect: abc
' expect: 1 0 1 1 0
