// What a listing uses its words for. To the parser any word could be a variable or a call, so this
// is what tells code from prose. It is learnt from each word's neighbours, since it is needed
// before it is known where lines and comments end.
#pragma once

#include "tools/intake/draft.h"

enum {
    WORD_VALUE = 1,
    WORD_SUB = 2,
    WORD_LINE_NUMBER = 4,
    WORD_FUNCTION = 8, // QBasic's kind of sub, which is no statement
    WORD_LABEL = 16,   // something jumps to it
    WORD_REPEATED = 32,
};

void vocabulary_learn(Draft *draft);
// The uses of the word that the text starts with.
int vocabulary_uses(const Draft *draft, const char *text);
// Whether the text starts with a comment, a statement's keyword, an assignment or a sub's name.
bool vocabulary_starts_statement(const Draft *draft, const char *text);
// The keyword that the text's first word is a likely typo of, or NO_KEYWORD.
Keyword vocabulary_misspelt(const Draft *draft, const char *text);
// Whether the end of one line and the start of the next are the halves of a keyword or a name.
bool vocabulary_splits_word(const Draft *draft, const char *above, const char *rest);
