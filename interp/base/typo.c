#include "base/typo.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

char as_digit(char character) {
    char upper = (char)(character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character);
    return (char)(upper == 'O' ? '0' : upper == 'I' || upper == 'L' ? '1' : upper);
}

static int least(int first, int second) {
    return MIN(first, second);
}

static int change_cost(char typed, char meant) {
    if (typed == meant)
        return 0;
    if (as_digit(typed) != as_digit(meant))
        return meant == '$' && strchr("S4", typed) ? COST_TYPO : COST_ANY_LETTER;
    return isalpha((unsigned char)typed) && isalpha((unsigned char)meant) ? COST_TYPO
                                                                          : COST_LOOKALIKE;
}

// An edit distance in which a swap, a lost letter and a doubled one are cheap.
int typo_cost(const char *typed, const char *meant, int limit) {
    int rows = (int)strlen(typed), columns = (int)strlen(meant);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD || abs(rows - columns) * COST_TYPO > limit)
        return COST_TOO_HIGH;
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (int j = 0; j <= columns; j++)
        cost[0][j] = j * COST_TYPO;
    for (int i = 1; i <= rows; i++) {
        int extra = i > 1 && typed[i - 1] == typed[i - 2] ? COST_TYPO : COST_ANY_LETTER;
        cost[i][0] = cost[i - 1][0] + extra;
        int lowest = cost[i][0];
        for (int j = 1; j <= columns; j++) {
            cost[i][j] = least(cost[i - 1][j - 1] + change_cost(typed[i - 1], meant[j - 1]),
                               least(cost[i - 1][j] + extra, cost[i][j - 1] + COST_TYPO));
            if (i > 1 && j > 1 && typed[i - 1] == meant[j - 2] && typed[i - 2] == meant[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + COST_TYPO);
            lowest = least(lowest, cost[i][j]);
        }
        if (lowest > limit)
            return COST_TOO_HIGH;
    }
    return cost[rows][columns] > limit ? COST_TOO_HIGH : cost[rows][columns];
}
