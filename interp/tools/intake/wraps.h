// Lines that a page has wrapped: how wide the page was, and joining a numbered listing's again.
#pragma once

#include "tools/intake/draft.h"

enum { NARROWEST_PAGE = 32 };

typedef struct {
    size_t width;     // 0 if the longest line is no page's width
    bool cuts_words;  // long lines break at that very column, as on a screen
    bool wraps_words; // several break at the last blank before it
} PageLayout;

// Of those with a blank, at which they could have been wrapped.
size_t wraps_longest_line(const Draft *draft);
PageLayout wraps_measure(Draft *draft, bool (*starts_line)(Draft *draft, const char *text));
// Whether a line's first word would not have fitted on the line above.
bool wraps_had_no_room(size_t width, const DraftLine *line);
bool wraps_cut_before(const PageLayout *page, const DraftLine *line);
const char *wraps_join_texts(Draft *draft, const char *start, const char *rest, bool with_blank);

void wraps_join_numbered(Draft *draft);
