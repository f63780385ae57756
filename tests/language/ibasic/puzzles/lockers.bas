' Teaser 52
' A school has 100 lockers, all shut. Pupil
' k turns every kth one, for k = 1 up to 100.
' Which are open at the end? Note that
' 36 = 6 * 6 has an odd number of divisors.

declare Turn(door: int)
declare IsSquare(v: int)

const last = 100
def locker[101]: int
def k, door: int
def row$: string

openconsole
' let every pupil go by
for k = 1 to last
  for door = k to last #k
    Turn(door)
  next door
next k
' collect the open ones
row$ = ""
for door = 1 to last
  if locker[door]
    row$ = row$ + str$(door)
    if IsSquare(door) = 0 then print "The theory fails at ", door
  endif
next door
print "Open:", row$
closeconsole
end

sub Turn(door)
  ' shut becomes open, and open shut
  locker[door] = 1 - locker[door]
return

sub IsSquare(v)
  ' Returns 1 for a square. For any other
  ' number we return 0.
  def root: int
  root = int(sqrt(v))
return root * root = v
' expect: Open: 1 4 9 16 25 36 49 64 81 100
