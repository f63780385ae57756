REM Case does not count, and a dollar makes another name.
DEF Total_2, base, count, power, int1: INT
def n: int
def n$, str1$: string
total_2 = 1: BASE = 2: Count = 3: power = 4: int1 = 5 ' five
n = 6: n$ = "six": str1$ = "it's: a\n"
Print TOTAL_2, base, count, power, int1, n, N$, str1$
print len ("abc"), 0x1F, 0XfF
' expect: 1 2 3 4 5 6 sixit's: a\n
' expect: 3 31 255
