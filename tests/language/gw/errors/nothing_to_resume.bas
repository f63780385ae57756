10 RESUME
20 ' error: RESUME without error in 10
30 ' status: 1
