declare Twice(n: int)
print Twice("two")
sub Twice(n)
return 2 * n
' error: test.bas:2:13:
' error: Type mismatch
' status: 1
