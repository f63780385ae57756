' Teaser 37
' Take any n. If it is even, halve it, else
' let n = 3n + 1. Repeat until you reach 1.
' Which start below 500 takes the longest?
'
' Variables:
' start is the first number
' best is the record so far

declare Steps(n: int)
declare ShowRecord()

def start, best, winner, count: int

openconsole
best = 0
start = 1
while start < 500
  count = Steps(start)
  ' is it a new record?
  if count > best
    best = count
    winner = start
    if best > 100 then ShowRecord()
  endif
  start = start + 1
endwhile
print: print "That is all."
closeconsole
end

sub Steps(n)
  ' counts the steps from n down to 1
  def taken: int
  taken = 0
  while n <> 1
    if n % 2 = 0
      n = n / 2 ' halve it
    else
      n = 3 * n + 1
    endif
    taken = taken + 1
  endwhile
return taken

sub ShowRecord()
  print winner, "takes ", best, "steps"
return
' expect: 27 takes 111 steps
' expect: 54 takes 112 steps
' expect: 73 takes 115 steps
' expect: 97 takes 118 steps
' expect: 129 takes 121 steps
' expect: 171 takes 124 steps
' expect: 231 takes 127 steps
' expect: 313 takes 130 steps
' expect: 327 takes 143 steps
' expect:
' expect: That is all.
