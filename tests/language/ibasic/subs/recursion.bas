declare Factorial(n: int64)
print Factorial(20), Fibonacci(20), Ackermann(2, 3), Divisor(84, 36), IsEven(7), Depth(5000)

sub Factorial(n)
  if n < 2 then return 1
return n * Factorial(n - 1)

sub Fibonacci(n)
  if n < 2 then return n
return Fibonacci(n - 1) + Fibonacci(n - 2)

sub Ackermann(m, n)
  if m = 0 then return n + 1
  if n = 0 then return Ackermann(m - 1, 1)
return Ackermann(m - 1, Ackermann(m, n - 1))

sub Divisor(a, b)
  if b = 0 then return a
return Divisor(b, a % b)

sub IsEven(n)
  if n = 0 then return 1
return IsOdd(n - 1)

sub IsOdd(n)
  if n = 0 then return 0
return IsEven(n - 1)

sub Depth(n)
  if n = 0 then return 0
return Depth(n - 1) + 1
' expect: 2432902008176640000 6765 9 12 0 5000
