def i, top, stride: int
for i = 2147483646 to 2147483647: print i,: next i
print
top = 2147483600: stride = 100000000
for i = 2000000000 to top #stride: print i,: next i
print
for i = -2147483647 to -2147483647 - 1 #-1: print i,: next i
print
for i = -2000000000 to -top #-stride: print i,: next i
print
for fresh = 1023456789 to 9876543210 #4000000000: print fresh,: next fresh
' expect: 2147483646 2147483647
' expect: 2000000000 2100000000
' expect: -2147483647 -2147483648
' expect: -2000000000 -2100000000
' expect: 1023456789 5023456789 9023456789
