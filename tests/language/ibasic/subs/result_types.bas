declare Half(n: int)
declare Mixed(n: int)
print Half(5), Mixed(0), Mixed(1), Big()
x = Half(1): print x

sub Half(n)
return n / 2

sub Mixed(n)
  if n = 0 then return 1
return 0.25

sub Big
return 5000000000
' expect: 2.50 1.00 0.25 5000000000
' expect: 0.50
