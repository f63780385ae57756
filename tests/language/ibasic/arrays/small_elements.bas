def w[2]: word
def c[2]: char
def u[2]: uint
def l[2]: int64
w[1] = 65540: c[1] = "z": u[1] = -1: l[1] = 5000000000
print w[1], c[1], u[1], l[1]
' expect: 4 z4294967295 5000000000
