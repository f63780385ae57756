declare Total(v[]: int, count: int)
declare Twice(v[]: int, count: int)
def a[3], b[2]: int
def words[2]: string
a = 1, 2, 3: b = 10, 20
Twice(a, 3)
Name(words)
print Total(a, 3), Total(b, 2), words[1]
print Total(b, 3)

sub Total(v, count)
  if count = 0 then return 0
return v[count - 1] + Total(v, count - 1)

sub Twice(v, count)
  for i = 0 to count - 1: v[i] = 2 * v[i]: next i
return

sub Name(list[]: string)
  list = "x", "y"
return
' expect: 12 30 y
' error: Subscript out of range
' status: 1
