' Recursion, with a call in last place: Takeuchi's function
declare Tak(x: int, y: int, z: int)
print Tak(32, 22, 11)
end

sub Tak(x, y, z)
if y >= x then return z
return Tak(Tak(x - 1, y, z), Tak(y - 1, z, x), Tak(z - 1, x, y))
