' Every knight's tour of a 5 by 5 board from four of its squares: recursion with an array.
declare Tours(square: int, visited: int)
def taken[81], jump[8], i, total: int
jump = -19, -17, -11, -7, 7, 11, 17, 19
for i = 0 to 80
  taken[i] = (i < 18) | (i > 62) | (i % 9 < 2) | (i % 9 > 6)
next i
for i = 20 to 23
  total = total + Tours(i, 1)
next i
print total
end

sub Tours(square, visited)
  def k, found: int
  if visited = 25 then return 1
  taken[square] = 1
  for k = 0 to 7
    if taken[square + jump[k]] = 0 then found = found + Tours(square + jump[k], visited + 1)
  next k
  taken[square] = 0
return found
