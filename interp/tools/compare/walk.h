// Goes along a run and a page side by side, for as long as they say the same.
#pragma once

#include "tools/compare/text.h"

typedef struct {
    bool exact;   // spacing and every digit count
    bool within;  // the page may hold other text around the run
    bool partial; // the page may stop early
    int digits;   // in which fractions must agree, or 0 for all but the last
    bool skips;   // a line of dots on the page stands for any output
    bool ignores_case;
} Rules;

// The last line of dots that a walk has met. It works as a wildcard's star does: whenever the texts
// part after it, the walk returns to it and lets it stand for one more word of the run.
typedef struct {
    int page_at;                   // of the first word below it, or 0 if there has been none
    int run_at;                    // of the next word to try against that
    int words, close_fractions;    // the walk's counts when it came there
    int best_run_at, best_page_at; // where the try that got furthest ended
} Omission;

// A byte of either text, as the rules see it.
static inline int rules_byte(const Rules *rules, Text text, int at) {
    return rules->ignores_case ? text_lower_byte(text, at) : text_byte(text, at);
}

typedef struct {
    const Rules *rules;
    Text run, page;
    int run_at, page_at;          // after what has agreed
    int words;                    // of the run, so far
    int close_fractions;          // that agreed without being the same
    int kept_breaks, lost_breaks; // gaps where both have a line break, and where only one has
    int body_end;                 // of the printed run on the page; dots count only before it
    Omission omission;
    long retraced; // bytes of the page, by all the returns to an omission
} Walk;

// A fresh walk over the same texts.
Walk walk_at(const Walk *texts, int run_at, int page_at);
// Passes one character or one number, unless the texts part there or one has ended.
bool walk_step(Walk *walk);
// Goes as far as it can.
void walk_on(Walk *walk);
// Starts afresh at the first ink from these places on, and goes as far as it can.
Walk walk_from(const Walk *texts, int run_at, int page_at);
// Call when the run is complete. If no try after an omission held, goes back to the best of them.
void walk_settle(Walk *walk);
// Whether the page's next word is a line of dots that stands for output.
bool walk_faces_omission(const Walk *walk);
// Whether the run's end lies in output that the page leaves out.
bool walk_is_skipping(const Walk *walk);
bool walk_used_up_run(const Walk *walk);
