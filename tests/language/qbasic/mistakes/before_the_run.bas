PRINT "never"
IF 0 THEN x = "s"
GOTO nowhere
Take n%
DO
SUB Take (n): END SUB
' error: a number is needed here
' error: there is no label NOWHERE
' error: not of the parameter's type
' error: this DO has no LOOP
' status: 1
' options: --dialect qbasic
