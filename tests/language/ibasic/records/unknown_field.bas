type Point
  def x, y: int
endtype
def p: Point
p.z = 1
' error: there is no field P.Z
' status: 1
