s$ = "  Type In  "
print "[", ltrim$(s$), "][", rtrim$(s$), "]", len(s$)
print ucase$(s$), lcase$(s$), "|"
print left$("typein", 4), right$("typein", 2), mid$("typein", 3, 2), mid$("typein", 5), mid$("ab", 3, 1), left$("ab", 9)
print string$(3, "x"), space$(2), chr$(65), asc("a"), hex$(255), append$("a", "b", "c")
print instr("banana", "an"), instr("banana", "x"), instr("banana", "an", 3)
' expect: [Type In  ][  Type In]11
' expect:   TYPE IN    type in  |
' expect: typeinpeinab
' expect: xxx  A97 FFabc
' expect: 2 0 4
