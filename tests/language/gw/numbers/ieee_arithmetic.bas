10 ' options: --arithmetic ieee
20 PRINT 1-1.5*2^-25=1;1#+1D-16=1;.07#;CDBL(ATN(1));CDBL(2^.5)
30 ' expect:  0 -1  .07  .7853981852531433  1.414213538169861
