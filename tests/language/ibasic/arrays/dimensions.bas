def m[3, 4]: int
def cube[2, 3, 4]: double
for i = 0 to 2
  for j = 0 to 3
    m[i, j] = 10 * i + j
    cube[1, i, j] = m[i, j] / 2
  next j
next i
print m[2, 3], m[1, 0], cube[1, 2, 3], cube[0, 2, 3]
print m[0, 4]
' expect: 23 10 11.50 0.00
' error: Subscript out of range
' status: 1
