10 ' Strict GW-BASIC refuses a WEND whose WHILE has not run. A jump out and back is fine.
20 WHILE I<2:I=I+1:GOTO 50
30 WEND:PRINT I:IF DONE THEN END
40 DONE=1:GOTO 30
50 GOTO 30
1000 ' options: --dialect gw
1010 ' expect:  2
1020 ' error: WEND without WHILE in 30
1030 ' status: 1
