print Sign$(-4), Sign$(0), Sign$(4), FirstFactor(91), Nothing(0)
end

sub Sign$(n)
  if n < 0
    return "minus"
  endif
  if n = 0 then return "zero"
return "plus"

sub FirstFactor(n)
  for d = 2 to n
    if n % d = 0 then return d
  next d

sub Nothing(n)
  if n then return 5
' expect: minuszeroplus7 0
