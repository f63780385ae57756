type Point
  def x, y: int
endtype
declare Show(p: Point)
' error: passing a whole record is not supported
' status: 1
