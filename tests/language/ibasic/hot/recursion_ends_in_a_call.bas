declare Ack(m: int, n: int)
def i: int
for i = 0 to 3
  print Ack(i, 6)
next i
end
sub Ack(m, n)
  if m = 0 then return n + 1
  if n = 0 then return Ack(m - 1, 1)
return Ack(m - 1, Ack(m, n - 1))
' expect: 7
' expect: 8
' expect: 15
' expect: 509
