def zero: double
print 1.5 / zero
' error: Division by zero
' status: 1
