10 PRINT USING "! \  \| & _# \x";"one";"two";"three"
20 PRINT USING "# and # end";1;2;3;:PRINT "."
1000 ' expect: o two | three # \x
1010 ' expect: 1 and 2 end3 and .
