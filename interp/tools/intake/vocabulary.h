// What an IBasic listing uses its words for. To the parser, any word could be a variable or a call,
// so this is what tells code from prose. It must be learnt before it is known where comments end.
#pragma once

#include "tools/intake/draft.h"

void vocabulary_learn(Draft *draft);
bool is_statement_word(const char *text);
bool looks_like_code(const char *text);
// How often a text has the words that only IBasic uses, outside its strings.
int vocabulary_count_ibasic(const char *text);
// Whether a statement of this listing could start here, and whether each of a line's does.
bool vocabulary_starts_statement(Draft *draft, const char *text);
bool vocabulary_knows_statements(Draft *draft, const char *text);
// Whether the text starts with SUB, and a name that is called or declared.
bool starts_sub(Draft *draft, const char *text);
// Whether the text starts with the name of a sub that returns a value.
bool vocabulary_calls_function(Draft *draft, const char *text);
// Whether the line is also valid, once it is straightened.
bool vocabulary_accepts(Draft *draft, const char *text);
// How many of a line's names the listing gives no such use.
int vocabulary_count_unknown(Draft *draft, const char *text);
