Fall(1)

sub Fall(n)
  Fall(n + 1)
  print n
return
' error: Out of memory
' status: 1
