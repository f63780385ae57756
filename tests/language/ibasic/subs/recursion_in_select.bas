print Walk(3)

sub Walk(n)
  select n
    case Smaller(n): return "never"
    case 0: return "."
    case n: return "(" + Walk(n - 1) + ")"
  endselect

sub Smaller(n)
  if n > 0 then ignored$ = Walk(n - 1)
return -1
' expect: (((.)))
