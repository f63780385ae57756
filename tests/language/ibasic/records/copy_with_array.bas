type Row
  def cells[2]: int
  def title: string
endtype
def a, b: Row
b = a
' error: copying a record that holds an array is not supported
' status: 1
