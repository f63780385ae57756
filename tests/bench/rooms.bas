10 ' An array of three dimensions: damp spreads through a block of rooms
20 DIM D%(21,17,25)
30 FOR T%=1 TO 1500: D%(1+T% MOD 20,1+T% MOD 16,1+T% MOD 24)=5000
40 FOR F%=1 TO 20: FOR R%=1 TO 16: FOR C%=1 TO 24
50 D%(F%,R%,C%)=(D%(F%+1,R%,C%)+D%(F%,R%+1,C%)+D%(F%,R%,C%+1)+D%(F%-1,R%,C%)+D%(F%,R%,C%))\5+3
60 NEXT C%,R%,F%
70 S=S+D%(7,5,9)
80 NEXT T%
90 PRINT S
