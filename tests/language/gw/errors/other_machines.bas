10 CLEAR ,,,32768!
1000 ' options: --dialect gw
1010 ' error: Syntax error in 10: only the PCjr and Tandy take a size of video memory
1020 ' status: 1
