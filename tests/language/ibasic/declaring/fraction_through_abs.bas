y = 0: y = ABS(-2): y = INT(2.5)
z = 0
z = ABS(-2.5)
PRINT z
' expect: 2
' error: where Z is an integer and loses its fraction in line 3
