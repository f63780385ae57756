def f: float
def d: double
f = 0.1: d = 0.1
setprecision 10
print f, d
f = 16777217: d = 16777217
setprecision 0
print f, d
d = 1e300: print d > 1e299
' expect: 0.1000000015 0.1000000000
' expect: 16777216 16777217
' expect: 1
