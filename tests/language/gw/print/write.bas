10 WRITE 1,-2.5;"a, b",1D+20:WRITE:WRITE ""
1000 ' expect: 1,-2.5,"a, b",1D+20
1010 ' expect:
1020 ' expect: ""
