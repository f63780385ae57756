declare Change(n: int, s: string)
def n: int
def s, list[2]: string
n = 1: s = "a": list[1] = "b"
Change(n, s): Change(n, list[1]): Change(n, s + ""): Change(n, "literal"): Change(n, "literal")
print n, s, list[1]

sub Change(n, s)
  n = n + 1
  s = s + "!"
  print s, " ",
return
' expect: a! b! a!! literal! literal! 1 a!b!
