RANDOMIZE ' input: 3
PRINT RND
' expect: Random-number seed (-32768 to 32767)? 3
' expect:  .5608789
' options: --dialect qbasic
