def n: integr
' error: expected a type
' status: 1
