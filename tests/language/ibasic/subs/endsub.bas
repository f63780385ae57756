sub Greet(who$)
  print "hello ", who$
endsub
Greet("Ann")
sub Twice(n)
  return 2 * n
endsub
print Twice(4)
' expect: hello Ann
' expect: 8
