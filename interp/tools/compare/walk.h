// Goes along a run and a page side by side, for as long as they say the same.
#pragma once

#include "tools/compare/text.h"

typedef struct {
    bool exact;   // spacing and every digit count
    bool within;  // the page may hold other text around the run
    bool partial; // the page may stop early
    int digits;   // in which fractions must agree, or 0 for all but the last
} Rules;

typedef struct {
    const Rules *rules;
    Text run, page;
    int run_at, page_at;          // after what has agreed
    int words;                    // of the run, so far
    int close_fractions;          // that agreed without being the same
    int kept_breaks, lost_breaks; // gaps where both have a line break, and where only one has
} Walk;

// Passes one character or one number, unless the texts part there or one has ended.
bool walk_step(Walk *walk);
// Goes as far as it can.
void walk_on(Walk *walk);
// Starts afresh at the first ink from these places on, and goes as far as it can.
Walk walk_from(const Walk *texts, int run_at, int page_at);
bool walk_used_up_run(const Walk *walk);
