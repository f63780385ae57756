def n: int
print "never"
n = "five"
' error: test.bas:3:
' error: Type mismatch
' status: 1
