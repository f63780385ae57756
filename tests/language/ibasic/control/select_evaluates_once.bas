select Count()
  case 5: print "five"
  case 1: print "one"
  case 1: print "again"
endselect
select 1
  case 3 < 2: print "false"
  case 2 < 3: print "true"
endselect
end

sub Count
  print "counted ",
return 1
' expect: counted one
' expect: true
