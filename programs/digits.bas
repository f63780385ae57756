' Six digits from six equations (the digit puzzle of September 1, 2019)
'
' Find the number ABCDEF. In the equations AB stands for a two-digit number,
' not for a product. The puzzle's page had lost its equations; these were
' recovered from its hints.

declare Fits(a: int, b: int, c: int, d: int, e: int, f: int)

def number, found: int

openconsole
print "A + B + C + D + E + F = 24"
print "B + C = A - B + D"
print "A = B + D + E - F"
print "DE = BC + B"
print "CD + A + B + C + D + F = AB - D"
print "B + C + D + DEF = BCD + DE"
print
for number = 100000 to 999999
  if Fits(number / 100000, number / 10000 % 10, number / 1000 % 10, number / 100 % 10, number / 10 % 10, number % 10)
    print "ABCDEF = ", number
    found = found + 1
  endif
next number
print "Solutions: ", found
closeconsole
end

sub Fits(a, b, c, d, e, f)
  if a + b + c + d + e + f <> 24 then return 0
  if b + c <> a - b + d then return 0
  if a <> b + d + e - f then return 0
  if 10*d + e <> (10*b + c) + b then return 0
  if (10*c + d) + a + b + c + d + f <> (10*a + b) - d then return 0
return b + c + d + (100*d + 10*e + f) = (100*b + 10*c + d) + (10*d + e)
