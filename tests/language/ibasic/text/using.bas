def n: int
n = 42
print using("[####]", n), using("##.# and #,###", 1.25, 1234), using("<&>", "text")
' expect: [  42] 1.3 and 1,234<text>
