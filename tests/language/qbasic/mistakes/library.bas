DECLARE SUB Mouse (a%)
Mouse 1
' error: MOUSE is only declared, and libraries are not supported
' status: 1
' options: --dialect qbasic
