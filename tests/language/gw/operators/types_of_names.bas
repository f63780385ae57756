10 A=1.5:A%=2:A#=3.25:A$="four":A(1)=5:A!=A!+1
20 PRINT A;A%;A#;A$;A(1)
30 DEFINT I-K:DEFSTR S:DEFDBL D
40 J=2.6:S="text":D=1/4#:J!=2.6:PRINT J;J%;J!;S$;D#
50 DEFSNG J:PRINT J
60 ' expect:  2.5  2  3.25 four 5
70 ' expect:  3  3  2.6 text .25
80 ' expect:  2.6
