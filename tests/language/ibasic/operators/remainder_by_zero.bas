def zero: int
print 5 % zero
' error: Division by zero
' status: 1
