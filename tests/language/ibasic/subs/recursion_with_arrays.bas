declare Sort(v[]: int, count: int)
def numbers[7]: int
numbers = 5, 3, 9, 1, 7, 2, 8
Sort(numbers, 7)
for k = 0 to 6: print numbers[k],: next k

sub Sort(v, count)
  def half, i, a, b: int
  if count < 2 then return
  half = count / 2
  def low[half], high[count - half]: int
  for i = 0 to count - 1
    if i < half then low[i] = v[i] else high[i - half] = v[i]
  next i
  Sort(low, half): Sort(high, count - half)
  for i = 0 to count - 1
    takeLow = b = count - half
    if (a < half) & not(takeLow) then takeLow = low[a] <= high[b]
    if takeLow then v[i] = low[a]: a = a + 1 else v[i] = high[b]: b = b + 1
  next i
return
' expect: 1 2 3 5 7 8 9
