def big: int64
def x: double
big = 5000000000
x = 2.5
print 1, -2, "a", big
print x,
setprecision 4
print x
' expect: 1 -2 a5000000000
' expect: 2.50 2.5000
