whole = 1: whole = 2.9
part = 1.5: part = 2
text = "no dollar"
big = 5000000000
for counter = 1 to 2: next counter
for x = 0 to 1 #0.5: print x,: next x
print whole, part, text, big, counter
' expect: 0.00 0.50 1.00 2 2.00 no dollar5000000000 3
' error: this runs as IBasic, where WHOLE is an integer and loses its fraction
