10 ERROR 250
20 ' error: Unprintable error in 10
30 ' status: 1
