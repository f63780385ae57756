Finish("bye")
print "never"

sub Finish(word$)
  print word$
  end
return
' expect: bye
