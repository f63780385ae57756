type Point
  def x, y: int
endtype
type Shape
  def name: string
  def corner: Point
  def sides[3]: double
endtype
def s: Shape
print "[", s.name, "]", s.corner.x
s.name = "triangle": s.corner.x = 4: s.corner.y = s.corner.x + 1
s.sides = 3, 4, 5
s.sides[2] = s.sides[2] + 0.5
print s.name, s.corner.y, s.sides[2]
' expect: []0
' expect: triangle5 5.50
