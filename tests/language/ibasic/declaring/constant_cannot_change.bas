const limit = 5
limit = 6
' error: LIMIT is a CONST
' status: 1
