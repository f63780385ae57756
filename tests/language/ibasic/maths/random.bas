def seen[6]: int
for i = 1 to 600
  face = int(rnd(6))
  seen[face] = seen[face] + 1
  x = rnd(10, 12)
  if (x < 10) | (x >= 12) then print "out of range"
next i
for i = 0 to 5: print seen[i] > 60,: next i
' expect: 1 1 1 1 1 1
