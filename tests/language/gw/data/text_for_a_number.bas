10 READ A
20 DATA five
30 ' error: Syntax error in 20
40 ' status: 1
