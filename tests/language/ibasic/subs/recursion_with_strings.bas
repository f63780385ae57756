print Reverse("typein"), " ", Binary(37), " ", Dragon(3)
Permute("", "abc")
print
Hanoi(2, "A", "C", "B")

sub Reverse(s$)
  if len(s$) < 2 then return s$
  first$ = left$(s$, 1)
return Reverse(mid$(s$, 2)) + first$

sub Binary(n)
  if n < 2 then return chr$(48 + n)
return Binary(int(n / 2)) + Binary(n % 2)

sub Dragon(n)
  if n = 0 then return ""
return Dragon(n - 1) + ltrim$(str$(n)) + Dragon(n - 1)

sub Permute(done$, rest$)
  if rest$ = "" then print done$, " ",
  for i = 1 to len(rest$)
    others$ = left$(rest$, i - 1) + mid$(rest$, i + 1)
    Permute(done$ + mid$(rest$, i, 1), others$)
  next i
return

sub Hanoi(n, from$, onto$, spare$)
  if n = 0 then return
  Hanoi(n - 1, from$, spare$, onto$)
  print from$, onto$, " ",
  Hanoi(n - 1, spare$, onto$, from$)
return
' expect: niepyt 100101 1213121
' expect: abc acb bac bca cab cba
' expect: AB AC BC
