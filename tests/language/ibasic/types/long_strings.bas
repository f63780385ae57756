def s: string
s = "ab"
for i = 1 to 16: s = s + s: next i
print len(s), mid$(s, 131071), instr(s + "c", "c")
' expect: 131072 ab131073
