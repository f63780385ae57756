' Three-digit numbers that are the sum of their digits' cubes.
declare CubeSum(n$: string)
def n: int
openconsole
n = 100
do
  if CubeSum(ltrim$(str$(n))) = n then print n,
  n = n + 1
until n > 999
print: print "Press a key ... ",
do: until inkey$ <> ""
closeconsole
end

sub CubeSum(n$)
  def i, sum: int
  for i = 1 to len(n$)
    sum = sum + val(mid$(n$, i, 1)) ^ 3
  next i
return sum
' expect: 153 370 371 407
' expect: Press a key ...
