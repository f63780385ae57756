' Adding 89 to its mirror image again and again ends in a long palindrome.
declare Mirror(s$: string)
def n: int64
def steps: int
n = 89
do
  n = n + val(Mirror(ltrim$(str$(n))))
  n$ = ltrim$(str$(n))
  steps = steps + 1
until n$ = Mirror(n$)
print steps, "steps give ", n
end

sub Mirror(s$)
  def r$: string
  for i = len(s$) to 1 #-1: r$ = r$ + mid$(s$, i, 1): next i
return r$
' expect: 24 steps give 8813200023188
