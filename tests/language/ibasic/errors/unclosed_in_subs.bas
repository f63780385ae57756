sub First(n)
  if n > 0
    print n
sub Second
  for i = 1 to 2
  next j
' error: this IF has no ENDIF
' error: the open FOR counts with I
' status: 1
