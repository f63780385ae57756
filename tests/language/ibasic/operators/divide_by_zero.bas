def n, zero: int
print "before"
n = 5 / zero
' expect: before
' error: test.bas:3:
' error: Division by zero
' status: 1
