def f: int64
def i: int
f = 1
for i = 1 to 20: f = f * i: next i
print f, f % 1000000007, len(ltrim$(str$(f)))
f = f / 20: print f
f = 123456789012345: f = f / 10: print f, int(f / 10)
' expect: 2432902008176640000 146326063 19
' expect: 121645100408832000
' expect: 12345678901234 1234567890123
