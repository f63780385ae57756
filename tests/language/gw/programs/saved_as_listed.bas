10 SAVE "COPY",A:OPEN "I",1,"COPY.BAS":LINE INPUT#1,A$:LINE INPUT#1,A$:PRINT MID$(A$,4):END
20 for i=1to 1.50:?"a"tab(1e3)fna(&hf):x#=2d0:rem kept
1000 ' options: --dialect gw
1010 ' expect: FOR I=1 TO 1.5:PRINT"a"TAB(1000!)FNA(&HF):X#=2#:REM kept
