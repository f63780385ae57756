type Point
  def x: int
  print "stray"
endtype
' error: test.bas:3:
' error: expected DEF
' status: 1
