def n: int
def s: string
def v[4]: int
n = 1: s = "a"
print n + Bump(), s + Grow(), Pair(n, Bump()), Pair(Bump(), Bump())
n = 0: v[n] = Bump(): print v[0], v[1]
print Join(Same("x"), Same("y")), Same("p") = Same("q")

sub Bump
  n = n + 1
return n

sub Grow
  s = s + "b"
return s

sub Pair(a, b)
return 10 * a + b

sub Same(t$)
return t$

sub Join(a$, b$)
return a$ + b$
' expect: 3 aab23 45
' expect: 1 0
' expect: xy0
