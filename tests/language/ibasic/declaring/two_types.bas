def n: int
def n: string
' error: test.bas:2:
' error: Duplicate Definition
' status: 1
