10 PRINT USING "#.# at ## then #.#";1;POS(0);1/(1/0)
20 ' expect: 1.0 at  8 then Division by zero
30 ' expect: 0.0
