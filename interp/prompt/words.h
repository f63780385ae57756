// A first look at a typed line, before it is known which parser it is for.
#pragma once

#include <stdbool.h>

const char *after_blanks(const char *text);
// Of the name or keyword at the start, with any dollar sign.
int first_word_length(const char *text);
// What follows the first word and its blanks.
const char *after_first_word(const char *text);
// Whether the first word is one of these, in any letter case, and is not being assigned to.
// Blanks part the words.
bool starts_with_any(const char *text, const char *words);
bool is_numbered(const char *text);
