type Point
  def x, y: int
endtype
def all[3], p: Point
all[0].x = 2: all[0].y = 7: all[2].y = 9
p = all[p.x]
print p.x, p.y
' expect: 2 7
