DEFINT A-Z
CONST Limit = 3, Half% = 2.5
DIM SHARED everywhere
everywhere = 1: asked = 2: hidden = 3
Look
Look
DEF FNsum (n)
  FOR k = 1 TO n: total = total + k: NEXT
  n = 0: FNsum = total
END DEF
DEF FNone! = hidden / 2
PRINT FNsum(asked); asked; k; FNone!
SUB Look
  SHARED asked
  STATIC visits
  visits = visits + 1: fresh = fresh + 1: list2(1) = list2(1) + 1
  PRINT everywhere; asked; hidden; visits; fresh; list2(1); Limit; Half
END SUB
' expect:  1  2  0  1  1  1  3  2
' expect:  1  2  0  2  1  1  3  2
' expect:  3  2  3  1.5
' options: --dialect qbasic
