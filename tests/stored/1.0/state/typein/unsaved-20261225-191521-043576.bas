10 PRINT "never saved"
