DIM a(3), w$(2), f AS STRING * 3
x = 1: Bump x: Bump (x): CALL Bump((x)): Bump x + 0: CALL Bump(x): PRINT x
i = 1: Both a(i), i: PRINT a(1); a(2); i
PRINT x + Twice(x); Twice(x) + x
Shout w$(1): Shout s$: Shout f: PRINT w$(1); s$; f; "|"
SUB Bump (n): n = n + 1: END SUB
SUB Both (p, q): Bump q: Bump p: END SUB
FUNCTION Twice (n): n = n * 2: Twice = n: END FUNCTION
SUB Shout (t$): t$ = "loud": END SUB
' expect:  3
' expect:  1  0  2
' expect:  9  24
' expect: loudloudlou|
' options: --dialect qbasic
