type Player
  def name: string
  def score: int
endtype
def team[3], spare: Player
team[0].name = "Ann": team[0].score = 5
team[1].name = "Bo": team[1].score = 9
team[2].name = "Cy": team[2].score = 7
for i = 0 to 1
  for j = i + 1 to 2
    if team[j].score > team[i].score
      spare = team[i]: team[i] = team[j]: team[j] = spare
    endif
  next j
next i
for i = 0 to 2: print team[i].name, team[i].score,: next i
' expect: Bo9 Cy7 Ann5
