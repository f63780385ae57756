print Quiet()
sub Quiet
return
' error: QUIET returns no value
' status: 1
