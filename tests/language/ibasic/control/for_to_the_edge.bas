def i: int
def w: word
def u: uint
def big: int64
for w = 65534 to 65535: print w,: next w
print
for u = 2 to 0 #-1: print u,: next u
print
for big = 4999999999 to 5000000000: print big,: next big
print
for i = 1 to 7 / 2: print i,: next i
' expect: 65534 65535
' expect: 2 1 0
' expect: 4999999999 5000000000
' expect: 1 2 3
