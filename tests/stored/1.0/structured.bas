def n: int
n = Twice(21)
print n
end
sub Twice(x)
return x * 2
