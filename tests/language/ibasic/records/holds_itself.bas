type Link
  def value: int
  def rest: Link
endtype
' error: a TYPE cannot hold itself
' status: 1
