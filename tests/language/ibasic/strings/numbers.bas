def x: double
def f: float
x = 12: f = 3
print "[", str$(5), "][", str$(-5), "][", str$(0), "][", str$(x), "][", str$(f), "][", str$(10 / 2), "]"
x = 123456789012: print str$(x), str$(2.5), str$(-0.25)
print val("12"), val(" -3.5x"), val("x"), val("")
n = 0: n = val("9") + val("8"): print n
' expect: [ 5][-5][ 0][ 12][ 3][ 5]
' expect:  123456789012 2.50-0.25
' expect: 12.00 -3.50 0.00 0.00
' expect: 17
