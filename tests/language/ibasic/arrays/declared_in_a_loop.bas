for size = 1 to 3
  def v[size]: int
  v[size - 1] = v[size - 1] + size
  print v[0], v[size - 1],
next size
' expect: 1 1 0 2 0 3
