10 OPEN "list.dat" FOR OUTPUT AS#1:WRITE#1,1.5,"a, b":PRINT#1,2;3:CLOSE
20 OPEN "A",1,"LIST.DAT":PRINT#1," last, line":CLOSE#1
30 OPEN "I",#2,"List.Dat":PRINT LOF(2);LOC(2)
40 INPUT#2,A,B$,C%,D#:PRINT A;B$;C%;D#;EOF(2)
50 PRINT INPUT$(3,#2):LINE INPUT#2,L$:PRINT L$;EOF(2)
1000 ' expect:  34  1
1010 ' expect:  1.5 a, b 2  3  0
1020 ' expect:  la
1030 ' expect: st, line-1
