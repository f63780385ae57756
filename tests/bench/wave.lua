local function is_mirrored(digits)
  for front = 1, #digits / 2 do
    if digits:byte(front) ~= digits:byte(-front) then return false end
  end
  return true
end
local function climbs(digits, rise)
  for place = 2, (#digits + 1) / 2 do
    if digits:byte(place) ~= digits:byte(place - 1) + rise then return false end
  end
  return true
end
for _, rise in ipairs{-4, -3, -2, -1, 1, 2, 3, 4} do
  for large = 100, 999 do
    for small = 10, 99 do
      local product = small * large
      if product >= 10000 and product <= 99999 then
        local digits = tostring(product)
        if is_mirrored(digits) and climbs(digits, rise) then print(small, large, product) end
      end
    end
  end
end
