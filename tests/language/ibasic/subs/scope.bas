def shared, hidden: int
shared = 1: hidden = 2: implied = 3
Change(): Change()
print shared, hidden, implied, own
end

sub Change
  def hidden: int
  print hidden, own, "[", text$, "]"
  shared = shared + 10: hidden = 20: implied = 30: own = 40: text$ = "kept?"
return
' expect: 0 0 []
' expect: 0 0 []
' expect: 21 2 30 0
