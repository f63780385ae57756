10 FOR I=1 TO 2
20 ' options: --dialect gw
30 ' error: FOR Without NEXT in 10
40 ' status: 1
