def a, b as int
dim x: double
def s: string
const dozen = 12
const gross = dozen * dozen
const greeting = "hi"
const half = 1 / 2
print a, b, x, "[", s, "]"
print gross, greeting, half
' expect: 0 0 0.00 []
' expect: 144 hi0.50
