' Alone it is rounded at once. Within an expression it is not.
big = 16777216: one = 1
FOR i% = 1 TO 2
  a = big + one: b = big + one - big: c = one / 3: d = i% * c
NEXT
PRINT CDBL(a); b; CDBL(c); CDBL(d)
' expect:  16777216  1  .3333333432674408  .6666666865348816
