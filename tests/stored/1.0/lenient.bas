10 print "João ╔═╗";1.5e3
20 for i=1 to 2:print i;:next
