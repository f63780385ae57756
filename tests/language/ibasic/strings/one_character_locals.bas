print Count("banana", "a"), Widen("xy")

sub Count(text$, wanted$)
  def c$: string
  for i = 1 to len(text$) + 1
    c$ = mid$(text$, i, 1)
    if c$ = wanted$ then found = found + 1
    if c$ = "" then found = found + 10
  next i
return found

sub Widen(text$)
  c$ = mid$(text$, 1, 1)
  Extend(c$)
return c$

sub Extend(s$)
  s$ = s$ + s$
return
' expect: 13 xx
