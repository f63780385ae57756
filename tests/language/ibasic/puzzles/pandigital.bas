' A number, its double and its triple use each of the digits 1 to 9 once.
declare Text(n: int)
declare UsesAll(digits$: string)
declare PrintResult()
def n: int
for n = 123 to 329
  if UsesAll(Text(n) + Text(2 * n) + Text(3 * n)) then gosub PrintResult
next n
end

sub Text(n)
return ltrim$(str$(n))

sub UsesAll(d$)
  def flag, i, place: int
  def unused$: string
  unused$ = "123456789": flag = -1: i = 1
  do
    place = instr(unused$, mid$(d$, i, 1))
    if place then replace$(unused$, place, 1, "*") else flag = 0
    i = i + 1
  until flag = 0 | i > len(d$)
return flag

sub PrintResult
  print using("###", n), using("#####", 2 * n), using("#####", 3 * n)
return
' expect: 192  384  576
' expect: 219  438  657
' expect: 273  546  819
' expect: 327  654  981
