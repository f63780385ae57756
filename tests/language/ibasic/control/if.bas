for n = 1 to 4
  if n = 1
    print "one",
  elseif n = 2 then
    print "two",
  else
    if n = 3 then print "three",: print "!", else print "four",: print "?",
  endif
  if n > 2 then if n > 3 then print "+", else print "-", else print ".",
next n
' expect: one.two.three!-four?+
