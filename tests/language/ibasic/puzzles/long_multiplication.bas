' The digits of 2 to the power 100, kept in a string.
declare Double(digits$: string)
power$ = "1"
for count = 1 to 100: Double(power$): next count
print power$
end

sub Double(d$)
  def carry, i: int
  for i = len(d$) to 1 #-1
    carry = carry + 2 * val(mid$(d$, i, 1))
    replace$(d$, i, 1, chr$(48 + carry % 10))
    carry = carry / 10
  next i
  if carry then d$ = "1" + d$
return
' expect: 1267650600228229401496703205376
