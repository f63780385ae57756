for i = 1 to 5
  for j = 1 to 5
    if i * j = 6 then goto found
  next j
next i
label found
print i, j
Twice()
end

sub Twice
  label found
  n = n + 1
  if n < 2 then goto found
  print n
return
' expect: 2 3
' expect: 2
