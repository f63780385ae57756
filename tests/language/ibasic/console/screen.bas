openconsole
cls
color 14, 1
locate 3, 5
print string$(90, "x")
print time$
do
until inkey$ <> ""
closeconsole
end
' expect: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
' expect: 12:00:00
