// Finds what was typed, in a printed run. Where line breaks are lost, an answer runs into the
// output after it, so there may be several readings.
#pragma once

#include "listing/listing.h"
#include "tools/compare/walk.h"

typedef struct {
    Walk walk; // has come to the end of the prompt
    int body_end;
    const Listing *listing;
    int fields;      // variables of the INPUT statement, or 0 for LINE INPUT
    bool is_numeric; // all of them are
} Question;

// Adds at least one stretch of the page that may be the answer. The likeliest come first.
void find_answers(const Question *question, Spans *answers);
// After a difference: moves a walk on to where the page next shows the run's last line.
bool find_prompt(Walk *walk);
