Tally(): Tally()

sub Tally
  def counts[3]: int
  def words[3]: string
  counts[1] = counts[1] + 1: words[1] = words[1] + "x"
  print counts[1], words[1],
return
' expect: 1 x1 x
