n = 10
do: print n,: until n > 0
while n < 10: print "never": endwhile
while n > 7
  k = 0
  do
    k = k + 1
  until k * k > n
  print k,
  n = n - 1
endwhile
' expect: 10 4 4 3
