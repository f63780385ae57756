PRINT "never"
SCREEN _NEWIMAGE(640, 480, 32)
' error: QB64's _NEWIMAGE is not supported
' status: 1
' options: --dialect qbasic
