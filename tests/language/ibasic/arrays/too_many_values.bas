def v[2]: int
v = 1, 2, 3
' error: Subscript out of range
' status: 1
