// Explains a fault by trial: of the small edits that make its statement valid, the likeliest is the
// fix. The parser and the compiler are the judges, so nothing here knows the grammar.
#pragma once

#include "tools/check/checker.h"

bool checker_knows(const Checker *checker, const char *text, int length);
// Such a word is valid wherever a name is, which proves nothing.
bool edit_gives_unreserved_word(const Checker *checker, const Edit *edit);
// The length of the run of letters and digits here, with its sigil.
int word_length(const char *text);
Edit edit_new(int column, int length, const char *text, int cost);
bool edit_gives_number(const Edit *edit);
// Adds the number that the word at a column is but for lookalikes, if it is one.
void fixes_add_number(const char *line, int column, int length, Edits *edits);
// Adds what the word at a column may have been meant as: a keyword or a number.
void fixes_add_spellings(Checker *checker, const char *line, int column, int length, Edits *edits);

// Whether the statement that an edit is in would have no fault with it.
bool fixes_try(Checker *checker, int line, const Edit *edit);
const char *fixes_describe(Checker *checker, const char *line, const Edit *edit);
void fixes_hint(Checker *checker, Diagnostic *diagnostic, const char *line, const Edit *edit);
// Mends and reports one more typo on each line where it can. Returns whether it found any.
bool fixes_apply(Checker *checker, int round);
