// How unlikely it is that a text was one line of a listing.
//
// The parser says whether it is valid. The rest is what authors seldom write although they could: a
// name that the listing has no use for, a line that ends in THEN, a comment full of brackets.
// Costs add up as the logarithms of odds do: ten more is about half as likely.
#pragma once

#include "syntax/parse.h"
#include "tools/intake/draft.h"

typedef enum {
    LINE_VALID,
    LINE_MISTYPED, // not valid, but it starts as a statement does
    LINE_GARBLED,
} Validity;

typedef struct {
    Validity validity;
    int cost, cost_of_comment;
    int cost_of_sequel; // if code follows its comment, which then seems cut short
    int number, words;
    LineShape shape;
    Keyword keyword; // the first, also if it is misspelt
    TokenKind last;  // TOKEN_STRING only if the string is left open
    unsigned blocks; // a bit for each kind of block that it has a word of
    bool has_code, has_if, is_bare, is_misspelt;
    bool is_hopeless; // its fault is not at its end, so more text cannot mend it
    uint64_t meaning; // a sum over its code, in which a colon and a line's end count the same
} Score;

Score score_line(Draft *draft, const char *text);
