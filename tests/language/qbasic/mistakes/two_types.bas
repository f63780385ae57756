DIM total AS LONG
DIM total AS STRING
' error: Duplicate definition: TOTAL has another meaning already
' status: 1
' options: --dialect qbasic
