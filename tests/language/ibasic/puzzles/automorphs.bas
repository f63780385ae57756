' Teaser 21
' 76 x 76 = 5776, which ends in 76.
' Which other numbers do that? Stop
' at 10000, and print each in turn.

declare EndsWith(whole$: string, tail$: string)
declare Heading()

def n, square, hits: int
def n$, square$: string

openconsole
Heading()
for n = 2 to 9999
  square = n * n
  ' turn both into strings
  n$ = ltrim$(str$(n))
  square$ = ltrim$(str$(square))
  if EndsWith(square$, n$)
    print n, "squared is ", square
    hits = hits + 1
  endif
next n
print
if hits = 0 then print "None at all" else print hits, "in all"
closeconsole
end

sub EndsWith(whole$, tail$)
  ' if whole$ ends with tail$, returns -1,
  ' otherwise returns 0
  def flag, size: int
  size = len(tail$)
  flag = 0
  if right$(whole$, size) = tail$
    flag = -1
  endif
return flag

sub Heading
  print "Number and square"
  print string$(17, "-")
return
' expect: Number and square
' expect: -----------------
' expect: 5 squared is 25
' expect: 6 squared is 36
' expect: 25 squared is 625
' expect: 76 squared is 5776
' expect: 376 squared is 141376
' expect: 625 squared is 390625
' expect: 9376 squared is 87909376
' expect:
' expect: 7 in all
