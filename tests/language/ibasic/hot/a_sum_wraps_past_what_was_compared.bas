def i, n, v[4]: int
n = 2147483645
for i = 0 to 3
  if n > 0 then n = n + 1
  v[i] = n / 1000000000
next i
print v[0], v[1], v[2], v[3]
' expect: 2 2 -2 -2
