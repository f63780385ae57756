// Compares two texts: what a run printed, and the page. Nothing here runs a program.
#pragma once

#include "tools/compare/walk.h"

enum { MOST_DIFFERENCES = 100 };

// The words that each side has instead of the other's. If both are empty, the spacing differs.
typedef struct {
    Span run, page;
} Difference;

typedef struct {
    bool matches;
    bool page_is_covered; // the run printed all that the page shows
    Walk agreed;          // up to the first difference
    int page_start;
    bool skipped_prompts; // that was passed over
    LIST(Difference) differences;
} Comparison;

// The result refers to the texts and the rules.
Comparison compare_texts(Text run, Text page, const Rules *rules);
void comparison_free(Comparison *comparison);

typedef struct {
    bool coloured;
    int page_line; // of its file, at which the page starts; from 1
} DiffStyle;

// Adds the first few differences as a diff, with the differing words marked.
void comparison_show(const Comparison *comparison, DiffStyle style, Buffer *out);
