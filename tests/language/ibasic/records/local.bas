type Pair
  def low, high: int
  def word: string
endtype
def p: Pair
p.low = 100
Descend(2)
print p.low
end

sub Descend(n)
  def p: Pair
  print p.low, "[", p.word, "]",
  p.low = n: p.word = string$(n + 1, "x")
  if n > 0 then Descend(n - 1)
  print p.low, p.word,
return
' expect: 0 []0 []0 []0 x1 xx2 xxx100
