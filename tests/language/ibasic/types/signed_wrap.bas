def n: int
def big: int64
n = 2147483647
n = n + 1: print n
n = n - 1: print n
n = 65536: n = n * n + 5: print n
big = 9223372036854775807
big = big + 1: print big
big = 4294967298: n = big: print n
n = -2147483647 - 1: print -n, n % -1
' expect: -2147483648
' expect: 2147483647
' expect: 5
' expect: -9223372036854775808
' expect: 2
' expect: -2147483648 0
