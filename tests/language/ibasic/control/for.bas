def i, last: int
for i = 9 to 1 #-2: print i,: next i
print i
for i = 1 to 10 step 4: print i,: next
print
for i = 5 to 1: print "never": next i
last = 3
for i = 1 to last: last = 10: print i,: next i
print
stride = -3
for i = 6 to 0 #stride: stride = 1: print i,: next i
print
for i = 1 to 10: print i,: i = i * 2: next i
' expect: 9 7 5 3 1 -1
' expect: 1 5 9
' expect: 1 2 3
' expect: 6 3 0
' expect: 1 3 7
