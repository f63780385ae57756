type Point
  def x, y: int
endtype
sub Show
  def p: Point
  print p
return
' error: P is a record, and needs a field
' status: 1
