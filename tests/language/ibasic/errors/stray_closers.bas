openconsole
endif
until 1
else
return
' error: this ENDIF has no IF
' error: this UNTIL has no DO
' error: this ELSE has no IF
' error: this RETURN is in no SUB
' status: 1
