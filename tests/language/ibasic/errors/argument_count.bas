declare Add(a: int, b: int)
print Add(1)
print len("a", "b")
sub Add(a, b)
return a + b
' error: test.bas:2:7:
' error: ADD takes 2 arguments, not 1
' error: LEN takes 1 argument, not 2
' status: 1
