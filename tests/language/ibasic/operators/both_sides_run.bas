if Say(1) | Say(2) then print "or"
if Say(0) & Say(3) then print "never" else print "and"
end

sub Say(n)
  print n,
return n
' expect: 1 2 or
' expect: 0 3 and
