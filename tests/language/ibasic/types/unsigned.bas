def u: uint
def huge: uint64
def w: word
u = 0: u = u - 1: print u, u > 5, u % 10, u / 2
u = u + 2: print u
huge = 0: huge = huge - 1: print huge, huge > 5, huge % 10, str$(huge)
huge = 18446744073709551615: print huge
huge = 10000000000000000000.0: print huge
w = 65535: w = w + 3: print w
w = -1: print w
u = 4000000000: print u, hex$(u), str$(u)
' expect: 4294967295 1 5 2147483647.50
' expect: 1
' expect: 18446744073709551615 1 5  18446744073709551615
' expect: 18446744073709551615
' expect: 10000000000000000000
' expect: 2
' expect: 65535
' expect: 4000000000 EE6B2800 4000000000
