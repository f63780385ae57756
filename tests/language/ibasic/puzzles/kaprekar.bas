' Teaser 45
' 45 * 45 = 2025, and 20 + 25 = 45.
' Find all numbers of up to 3 digits whose
' square can be split in this way. Neither
' part may be zero, so 10 and 100 will not do.

declare Splits(n: int)
declare PrintLine(n: int)

def n, total: int

openconsole
print "Working ...": print
n = 4
do
  if Splits(n)
    PrintLine(n)
    total = total + 1
  endif
  n = n + 1
until n = 1000
print
print "There are ", total, "of them."
print "Press a key ... ",
do: until inkey$ <> ""
closeconsole
end

sub Splits(n)
  ' Tries each cut in turn. Returns 1 if
  ' the two parts add up to n, else 0.
  def cut, found, front, back: int
  def s$: string
  s$ = ltrim$(str$(n * n))
  found = 0
  cut = 1
  do
    front = val(left$(s$, cut))
    back = val(mid$(s$, cut + 1, 9))
    ' the back must not be zero
    if (back > 0) & (front + back = n) then found = 1
    cut = cut + 1
  until found | (cut >= len(s$))
return found

sub PrintLine(n)
  ' one line for each result
  print using("####", n), " -> ", n * n
return
' expect: Working ...
' expect:
' expect:    9 -> 81
' expect:   45 -> 2025
' expect:   55 -> 3025
' expect:   99 -> 9801
' expect:  297 -> 88209
' expect:  703 -> 494209
' expect:  999 -> 998001
' expect:
' expect: There are 7 of them.
' expect: Press a key ...