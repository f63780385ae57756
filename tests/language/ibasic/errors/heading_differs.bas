declare Add(a: int, b: int)
sub Add(a)
return a
' error: ADD has 1 parameter here, but 2 in its DECLARE
' status: 1
