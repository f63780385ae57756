local powers, total = {}, 0
for d = 0, 9 do powers[d] = d * d * d * d * d end
for n = 10, 1999999 do
  local text, sum = tostring(n), 0
  for i = 1, #text do sum = sum + powers[text:byte(i) - 48] end
  if sum == n then total = total + n end
end
print(total)
