10 PRINT 1,-2,"three",,5,6
20 PRINT "a",:PRINT "b";:PRINT "c" "d"
30 PRINT "fourteen chars","x"
1000 ' expect:  1            -2            three                        5
1010 ' expect:  6
1020 ' expect: a             bcd
1030 ' expect: fourteen chars              x
