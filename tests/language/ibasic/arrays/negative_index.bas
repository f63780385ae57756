def v[10]: string
i = -1
print v[i]
' error: Subscript out of range
' status: 1
