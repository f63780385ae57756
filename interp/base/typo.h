// How near a mistyped word is to another.
#pragma once

enum { LONGEST_WORD = 40 }; // a longer one is near no other
enum { COST_LOOKALIKE = 1, COST_TYPO = 2, COST_ANY_LETTER = 3, COST_TOO_HIGH = 100 };

// The digit that a letter is mistaken for, or else the character in upper case.
char as_digit(char character);
// How unlikely it is that one word was typed for another; COST_TOO_HIGH above the limit.
int typo_cost(const char *typed, const char *meant, int limit);
