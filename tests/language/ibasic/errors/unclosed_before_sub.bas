while 1
  Show()
sub Show
  select 1
return
' error: this WHILE has no ENDWHILE
' error: this SELECT has no ENDSELECT
' status: 1
