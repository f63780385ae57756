def n: int
def big: int64
def s: string
input "n: ", n
input "big: ", big
input "text: ", s
print n, big, s
' input: x
' input: 7.9
' input: 9007199254740993
' input: one, two
' expect: n: x
' expect: ?Redo from start
' expect: n: 7.9
' expect: big: 9007199254740993
' expect: text: one, two
' expect: 7 9007199254740993 one, two
