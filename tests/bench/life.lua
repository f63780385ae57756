local a, b, population = {}, {}, 0
for y = 0, 61 do
  a[y], b[y] = {}, {}
  for x = 0, 61 do
    local inside = y >= 1 and y <= 60 and x >= 1 and x <= 60
    a[y][x], b[y][x] = inside and (x * x + y * y * 3 + x * y) % 7 < 3 and 1 or 0, 0
  end
end
for _ = 1, 3000 do
  for y = 1, 60 do
    for x = 1, 60 do
      local n = a[y - 1][x - 1] + a[y - 1][x] + a[y - 1][x + 1] + a[y][x - 1] + a[y][x + 1]
        + a[y + 1][x - 1] + a[y + 1][x] + a[y + 1][x + 1]
      b[y][x] = n == 3 and 1 or n == 2 and a[y][x] or 0
    end
  end
  for y = 1, 60 do
    for x = 1, 60 do a[y][x] = b[y][x]; population = population + b[y][x] end
  end
end
print(population)
