' Teaser 30
' In how many ways can you pay 50 pence
' with coins of 1, 2, 5, 10 and 20? For
' example, 50 = 20 + 20 + 10. The order
' of the coins does not count.
' Sent in by a reader.

def ways[51], coin[5]: int
def i, sum, target: int

openconsole
coin = 1, 2, 5, 10, 20
target = 50
' there is one way to pay nothing
ways[0] = 1
for i = 0 to 4
  ' allow the next coin
  for sum = coin[i] to target
    ways[sum] = ways[sum] + ways[sum - coin[i]]
  next sum
  print "Up to ", coin[i], "pence: ",
  print ways[target]
next i
' now a table of the round sums
sum = 10
do
  select sum
  case 10, 20
    print "small ",
  default
    print "large ",
  endselect
  print sum, ways[sum]
  sum = sum + 10
until sum > target
closeconsole
end
' expect: Up to 1 pence: 1
' expect: Up to 2 pence: 26
' expect: Up to 5 pence: 146
' expect: Up to 10 pence: 341
' expect: Up to 20 pence: 450
' expect: small 10 11
' expect: small 20 41
' expect: large 30 109
' expect: large 40 236
' expect: large 50 450
