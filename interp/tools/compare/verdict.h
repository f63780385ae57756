// Says what came of a trial.
#pragma once

#include "tools/compare/trial.h"

typedef struct {
    const char *program, *page; // their names
    DiffStyle style;
} Wording;

// One word for a table: match, differs, fails, endless or waits.
const char *verdict_word(const Trial *trial);
// How much was compared, or where and how it went wrong, in a few words.
void verdict_detail(const Trial *trial, const Wording *wording, Buffer *out);
// The whole report. A BASIC error goes to standard error, as always.
void verdict_print(const Trial *trial, const Wording *wording, Stream *out);
