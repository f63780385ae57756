local taken, jump, total = {}, {-19, -17, -11, -7, 7, 11, 17, 19}, 0
local function tours(square, visited)
  if visited == 25 then return 1 end
  local found = 0
  taken[square] = true
  for k = 1, 8 do
    if not taken[square + jump[k]] then found = found + tours(square + jump[k], visited + 1) end
  end
  taken[square] = false
  return found
end
for i = 0, 80 do taken[i] = i < 18 or i > 62 or i % 9 < 2 or i % 9 > 6 end
for i = 20, 23 do total = total + tours(i, 1) end
print(total)
