// Line-numbered listings: what their lines look like, and the order of their repairs.
#pragma once

#include "tools/intake/draft.h"

bool numbered_detect(Draft *draft);
void numbered_repair(Draft *draft);

// That which starts the line or is meant to, or NO_NUMBER.
int number_of(const char *text);
// The tokens after the line number, which must not take the D of 10DIM for an exponent.
void numbered_lex(Tokens *tokens, const char *text);
// The number at a place in a text, if a statement could follow it, or NO_NUMBER.
int numbered_candidate(const char *text, const char *at);
// The number that is meant by one such as 1O0 or l20 at the start of a line, or NO_NUMBER.
int numbered_mistyped(const char *text);
bool numbered_starts_line(const char *text);
// Whether a statement's keyword, an assignment or a comment follows the number.
bool starts_like_statement(const char *number);
// Whether the word after the number is one typo from a common statement, and no usual English.
bool has_misspelt_statement(const char *number);
bool is_bare_number(const char *text);
// TOKEN_STRING only if the string is left open.
Token numbered_last_token(Draft *draft, const char *text);
// Whether anything could be added to the line: it ends in a comment, DATA or an open string.
bool numbered_ends_in_text(Draft *draft, const char *text);
