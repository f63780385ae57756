def v[5]: int
v[2] = 7, 8
print v[1], v[2], v[3], v[4]
' error: a list of values fills a whole array
' status: 1
