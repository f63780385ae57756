type Point
  def x, y: int
endtype
type Segment
  def start, finish: Point
endtype
def path[2]: Segment
def p: Point
p.x = 4: p.y = 5
path[1].finish = p
path[0].start = path[1].finish
start = 9
print path[0].start.x, path[0].start.y, path[0].finish.x, start
' expect: 4 5 0 9
