def n: int
print 7 / 2, -7 / 2, 7 % 3, -7 % 3, 2 + 3 * 4, 10 - 3 - 2, -2 ^ 2
n = 7 / 2: print n,
n = -7 / 2: print n,
n = 2 ^ 10: print n,
n = 10 ^ 2: print n, 2 ^ -1, 7.9 % 2
print 1 / 2 * 4, "a" + "b" + "c"
' expect: 3.50 -3.50 1 -1 14 5 -4.00
' expect: 3 -3 1024 100 0.50 1
' expect: 2.00 abc
