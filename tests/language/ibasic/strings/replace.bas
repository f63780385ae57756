def s, list[2]: string
s = "abcdef"
replace$(s, 2, 2, "XY"): print s
replace$(s, 1, 1, "long"): print s
replace$ s, 5, 3, "": print s
replace$(s, 2, 1, s): print s
list[1] = "000": replace$(list[1], 3, 1, "7"): print list[1]
Mark(s): print s

sub Mark(text$)
  replace$(text$, 1, 1, "*")
return
' expect: aXYdef
' expect: longXYdef
' expect: longef
' expect: llongefngef
' expect: 007
' expect: *longefngef
