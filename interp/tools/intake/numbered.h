// Line-numbered listings: what their lines look like, and the order of their repairs.
#pragma once

#include "tools/intake/draft.h"

void numbered_repair(Draft *draft);

// That which starts the line or is meant to, or NO_NUMBER.
int number_of(const char *text);
// The tokens after the line number, which must not take the D of 10DIM for an exponent.
void numbered_lex(Tokens *tokens, const char *text);
// The number at a place in a text, if a statement could follow it, or NO_NUMBER.
int numbered_candidate(const char *text, const char *at);
// The number that is meant by one such as 1O0 or l20 at the start of a line, or NO_NUMBER.
int numbered_mistyped(const char *text);
// Whether a statement's keyword, an assignment or a comment follows the number.
bool starts_like_statement(const char *number);
