' Nothing but the second call reads mark and word$, and the first call passes others.
Branch(1, 7, "kept")

sub Branch(depth, mark, word$)
  if depth = 0
    print mark, word$
    return
  endif
  Branch(0, 9, "other")
  Branch(0, mark, word$)
return
' expect: 9 other
' expect: 7 kept
