' Primes below 150 that give another prime when read backwards.
declare Backwards(n: int)
const size = 1000
def composite[size]: int
for i = 2 to sqrt(size)
  if not(composite[i])
    for j = i * i to size - 1 #i: composite[j] = -1: next j
  endif
next i
for i = 10 to 150
  other = Backwards(i)
  if (other <> i) & not(composite[i] | composite[other]) then print i,
next i
end

sub Backwards(n)
  def result: int
  while n > 0
    result = result * 10 + n % 10
    n = n / 10
  endwhile
return result
' expect: 13 17 31 37 71 73 79 97 107 113 149
