declare Last(v: int)
def a[3]: int
print Last(a)

sub Last(v)
return v
' error: A is an array
' status: 1
