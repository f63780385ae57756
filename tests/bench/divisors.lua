local floor = math.floor
local function divisor_sum(n)
  local sum, d = 1, 2
  while d * d <= n do
    local q = floor(n / d)
    if q * d == n then sum = sum + (q > d and d + q or d) end
    d = d + 1
  end
  return sum
end
local pairs_found = 0
for a = 2, 59999 do
  local b = divisor_sum(a)
  if b > a and divisor_sum(b) == a then pairs_found = pairs_found + 1 end
end
print(pairs_found)
