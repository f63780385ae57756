def v[10]: int
for i = 0 to 10
  v[i] = i
  if i > 7 then print v[i],
next i
' expect: 8 9
' error: test.bas:3:
' error: Subscript out of range
' status: 1
