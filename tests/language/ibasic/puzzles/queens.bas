' Eight queens, of which none attacks another.
declare Place(row: int)
declare IsSafe(row: int, column: int)
def columns[8], solutions: int
Place(0)
print solutions, "solutions"
end

sub Place(row)
  def column: int
  if row = 8
    solutions = solutions + 1
    if solutions = 1 then gosub Show
    return
  endif
  for column = 0 to 7
    if IsSafe(row, column) then columns[row] = column: Place(row + 1)
  next column
return

sub IsSafe(row, column)
  for above = 0 to row - 1
    gap = abs(columns[above] - column)
    if gap = 0 | gap = row - above then return 0
  next above
return 1

sub Show
  for row = 0 to 7: print chr$(97 + columns[row]), row + 1,: next row
  print
return
' expect: a1 e2 h3 f4 c5 g6 b7 d8
' expect: 92 solutions
