type Point
  def x, y: int
endtype
def p, q: Point
p.x = 3
print Plain(), Given(1)
Copy()
print q.x

sub Plain
  def p: int
  p = 7
return p

sub Given(q)
  q = q + 1
return q

sub Copy
  q = p
return
' expect: 7 2
' expect: 3
