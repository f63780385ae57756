// A first look at a line of text, before it is known which parser it is for.
#pragma once

#include "base/keywords.h"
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
// This is for English and for other languages. BASIC's own words have the next two.
bool starts_with_word(const char *text, const char *words);
// The length of the first that matches, or 0. In them ? is any letter, and a closing * is any rest.
int matching_length(const char *text, const char *words);
#define STARTS_WITH(text, ...) starts_with_one_of(text, KEYWORD_LIST_OF(__VA_ARGS__))
bool starts_with_one_of(const char *text, const Keyword *list);
// The same after any blanks, unless the word is being assigned to.
#define IS_STATEMENT_OF(text, ...) STARTS_WITH(statement_start(text), __VA_ARGS__)
// The text after its blanks, or an empty one if its first word is being assigned to.
const char *statement_start(const char *text);

// The keyword that a text's first word is, if it has any of the flags; else NO_KEYWORD.
Keyword first_keyword(const char *text, Family family, unsigned flags);
bool is_statement_word(const char *text); // of IBasic
// The first IS_FREQUENT keyword that the text's first word is one typo from, or NO_KEYWORD. A short
// one must be nearer still.
Keyword word_near(const char *text, Family family);

bool is_comment(const char *text);
bool parses(const char *text, const Dialect *dialect);

// A table that holds some bits for each word, whatever its case.
int marks_of_word(const Names *names, const char *word, size_t length);
void mark_word(Names *names, const char *word, size_t length, int marks);
