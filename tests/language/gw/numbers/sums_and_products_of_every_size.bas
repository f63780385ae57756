5 ' Both engines take the processor's result unless it is in doubt. The checksum is of the full routines.
10 DIM P(140):P(0)=1E+18:FOR I=1 TO 140:P(I)=P(I-1)/2:NEXT
20 FOR I=1 TO 40000:K=INT(RND*110):A=(RND-.5)*P(K)*(1+RND):B=(RND-.5)*P(K+INT(RND*RND*30))/3
30 S$=MKS$(A+B)+MKS$(A-B)+MKS$(A*B)+MKS$(B*B*1E-10)+MKS$(A*1E-22+B*1E-22)
40 FOR J=1 TO 19 STEP 2:H%=((H% AND 8191)*3) XOR CVI(MID$(S$,J,2)):T#=T#+H%:NEXT
50 NEXT:PRINT H%;T#
60 ' expect:  5071  810067196
