for i = 1 to 2
next j
' error: the open FOR counts with I
' status: 1
