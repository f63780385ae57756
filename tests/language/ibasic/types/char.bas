def c: char
def s: string
c = "Apple": print c, c + 0
c = c + 1: s = "a" + c: print s, c = "B", c = 66
c = 256 + 67: print c, asc(c), len(c)
' expect: A65
' expect: aB1 1
' expect: C67 1
