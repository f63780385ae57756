// A first look at a line of text, before it is known which parser it is for.
#pragma once

#include "base/dialect.h"
#include "base/names.h"

#define DIGITS "0123456789"

bool is_blank(char c);
const char *skip_blanks(const char *text);
bool is_empty(const char *text);

// A word is a name or a keyword, with any dollar sign.
bool is_word_part(char c);
const char *word_end(const char *text);
int first_word_length(const char *text);
// What follows the first word and the blanks around it.
const char *after_first_word(const char *text);
// Whether the text starts with one of the words or phrases, which are parted by |, in any case.
bool starts_with_word(const char *text, const char *words);
// The same behind any blanks, unless the word is being assigned to.
bool starts_with_keyword(const char *text, const char *words);

// The first of such a list of words in capitals that the text's first word is one slip from, or
// NULL. A short one must be nearer still.
const char *word_near(const char *text, const char *words);

bool is_comment(const char *text);
bool parses(const char *text, const Dialect *dialect);

// A table that holds some bits for each word, whatever its case. Marking returns them all.
int marks_of_word(const Names *names, const char *word, size_t length);
int mark_word(Names *names, const char *word, size_t length, int marks);
