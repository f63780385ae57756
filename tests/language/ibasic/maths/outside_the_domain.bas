print sqrt(-1)
' error: Illegal function call
' status: 1
