declare Depth(n: int)
print Depth(300000), Depth(5)
end
sub Depth(n)
  if n = 0 then return 0
return Depth(n - 1) + 1
' expect: 300000 5
