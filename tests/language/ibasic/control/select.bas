for n = 1 to 6
  select n
    case 1
      print "one",
    case 2
    ' a comment does not part them
    case 3
      select chr$(96 + n)
        case "b": print "bee",
        default: print "sea",
      endselect
    case 4, 2 + 3
      print "few",
    default
      print "many",
  endselect
next n
select 9
  case 1: print "never"
endselect
' expect: onebeeseafewfewmany
