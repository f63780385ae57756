10 PRINT STRING$(76,"a");12345
20 PRINT STRING$(70,"b");"does not fit here"
1000 ' expect: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
1010 ' expect:  12345
1020 ' expect: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
1030 ' expect: does not fit here
