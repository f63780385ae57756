DIM SHARED score
Win score
FOR i = 1 TO 2: Letters "ab": NEXT
SUB Win (points)
  points = points + 1: Show
  score = score + 10: PRINT points
END SUB
SUB Show: PRINT score;: END SUB
SUB Letters (s$)
  DIM padded AS STRING * 2
  one$ = MID$(s$, 2, 1): passed$ = "x": copied$ = "yz": padded = "p"
  Lengthen passed$: Lengthen (copied$)
  PRINT unset$; one$; passed$; copied$; padded; "|"
  unset$ = "u"
END SUB
SUB Lengthen (t$): t$ = t$ + "!": END SUB
' expect:  1  11
' expect: bx!yzp |
' expect: bx!yzp |
' options: --dialect qbasic
