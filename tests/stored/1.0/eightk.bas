#!/usr/bin/env -S typein --dialect 8k
10 FOR I=2 TO 1:PRINT "ONCE":NEXT
