local n, p, q, c, most, sum, floor = 9, {}, {}, {}, 0, 0, math.floor
for i = 1, n do p[i], c[i] = i, 1 end
while true do
  local flips, r = 0, 2
  for i = 1, n do q[i] = p[i] end
  while q[1] ~= 1 do
    local k = q[1]
    for i = 1, floor(k / 2) do q[i], q[k + 1 - i] = q[k + 1 - i], q[i] end
    flips = flips + 1
  end
  if flips > most then most = flips end
  sum = sum + flips
  while r <= n and c[r] == r do c[r] = 1; r = r + 1 end
  if r > n then break end
  local j = r % 2 == 0 and c[r] or 1
  p[j], p[r], c[r] = p[r], p[j], c[r] + 1
end
print(most, sum)
