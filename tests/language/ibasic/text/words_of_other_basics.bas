def data, read, name, key, line, mod, step, type, file, timer1, screen, len: int
data = 1: read = 2: name = 3: key = 4: line = 5: mod = 6: step = 7: type = 8: file = 9
remainder = 10: screen = 11: len = len("four")
print data, read, name, key, line, mod, step, type, file, remainder, screen, len
' expect: 1 2 3 4 5 6 7 8 9 10 11 4
