10 CLEAR ,,,32768!
1000 ' error: Syntax error in 10: the video memory of the PCjr and Tandy is not supported
1010 ' status: 1
