' Teaser 14
'
' The divisors of 220 add up to 284, and
' those of 284 to 220. Call such a pair
' friendly. If s(a) = b and s(b) = a, then
' print the pair, but only once.
'
declare Aliquot(n: int)
declare Report(a: int, b: int)

def a, b, pairs: int
' a is the number under test
' b holds the sum of its divisors

openconsole
print "Looking for pairs ...": print
a = 2
do
  b = Aliquot(a)
  if b > a
    if Aliquot(b) = a
      Report(a, b)
      pairs = pairs + 1
    endif
  endif
  a = a + 1
until a > 3000
print: print "Pairs found: ", pairs
closeconsole
end

sub Aliquot(n)
  ' returns the sum of the divisors of n,
  ' or if n is prime, return 1.
  def d, total: int
  total = 1
  d = 2
  while d * d <= n
    if n % d = 0
      total = total + d
      if d * d < n then total = total + n / d
    endif
    d = d + 1
  endwhile
return total

sub Report(a, b)
  ' pretty printer
  print a, "and ", b,
  print "are friends"
return
' expect: Looking for pairs ...
' expect:
' expect: 220 and 284 are friends
' expect: 1184 and 1210 are friends
' expect: 2620 and 2924 are friends
' expect:
' expect: Pairs found: 3
