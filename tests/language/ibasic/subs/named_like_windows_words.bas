gosub Menu
print Line(3)
end

sub Menu
  print "1 Play"
return

sub Line(n)
return string$(n, "-")
' expect: 1 Play
' expect: ---
