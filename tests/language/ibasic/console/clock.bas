print date$, " ", time$
time$ = "00:01:00"
print time$, " ", int(timer)
start = timer
do: until timer - start >= 1
print time$
' expect: 11-01-1989 12:00:00
' expect: 00:01:00 60
' expect: 00:01:01
