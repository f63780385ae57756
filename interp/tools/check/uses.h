// Which names the listing sets and reads, and which of them could be typos for each other.
#pragma once

#include "tools/check/checker.h"

void uses_find(Checker *checker);
void uses_free(Uses *uses);
// How the listing uses a word of its text, if at all.
Use uses_of_word(const Checker *checker, Position where, int length);
// The tree lacks what follows a fault, so this counts those statements' names as set and read.
void uses_trust_faulty(Checker *checker);

// The likeliest name that could be mistyped as this one, and has the sets or reads that it lacks;
// or NULL.
const Use *uses_nearest(const Checker *checker, const Use *use, int *cost);
// Without the sigil and the bracket.
int uses_stem_length(const char *key);
