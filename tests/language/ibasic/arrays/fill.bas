def size: int
size = 4
def v[size]: int
def names[2]: string
v = 1, 2.9, 3
names = "a", "b" + "c"
print v[0], v[1], v[2], v[3], names[1]
v[v[0]] = 8: print v[1]
' expect: 1 2 3 0 bc
' expect: 8
