10 A$="typein"
20 PRINT LEFT$(A$,4);"|";LEFT$(A$,0);"|";LEFT$(A$,99);"|";RIGHT$(A$,2);"|";RIGHT$(A$,0);"|";RIGHT$(A$,99)
30 PRINT MID$(A$,3,2);"|";MID$(A$,5);"|";MID$(A$,7);"|";MID$(A$,6,9);"|";MID$(A$,1.6,1)
40 A$=MID$(A$,2)+LEFT$(A$,1):PRINT A$:A$=RIGHT$(A$,3):PRINT A$
50 ' expect: type||typein|in||typein
60 ' expect: pe|in||n|y
70 ' expect: ypeint
80 ' expect: int
