declare Area(width: int, height: int)
declare Shout(text: string)
declare Rule()
print Area(3.9, 2), Shout ("hey")
Rule(): gosub Rule: Rule
print

sub Area(w, h)
return w * h

sub Shout(s: string)
return ucase$(s) + "!"

sub Rule
  print "-",
return
' expect: 6 HEY!
' expect: ---
