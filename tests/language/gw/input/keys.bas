10 PRINT INPUT$(2)
20 OPEN "KYBD:" FOR INPUT AS 1:LINE INPUT#1,A$:PRINT A$
1000 ' input: abcd
1010 ' expect: ab
1020 ' expect: cd
