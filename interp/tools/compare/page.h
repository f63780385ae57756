// Where on a page the printed run lies.
#pragma once

#include "tools/compare/walk.h"

// What is left of a page without the RUN above it, the Ok below it, and the like.
Span page_body(Text page, const Rules *rules);
// Adds the stretches of the page that agree with the whole run, up to a few dozen. If there is
// none, adds the likeliest place where the run starts, and how far they agree from there.
void page_find_run(const Walk *texts, Span body, Spans *places);
// A walk that has not yet moved, from the start of such a place.
Walk page_start_walk(const Walk *texts, int start);
// Whether a place is not in the middle of a word or a number.
bool page_has_boundary(Text page, int at);
