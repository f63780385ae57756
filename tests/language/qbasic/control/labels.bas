20 PRINT "a";
10 GOSUB show
IF n = 1 THEN 20
ON n GOTO 10, done
show: n = n + 1: RETURN
DATA 1
done: RESTORE more: READ x: PRINT x
more: DATA 2
' expect: aa 2
' options: --dialect qbasic
