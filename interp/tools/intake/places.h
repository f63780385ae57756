// The places at which a line could start, and what it costs to break or join the text there.
//
// They are the starts of the file's lines, and the words within them that could start a line. The
// costs follow the damage that the file shows: where a page has wrapped many lines, one more join
// is cheap, and where many breaks are lost, so is one more break.
#pragma once

#include "tools/intake/draft.h"

#define MAY_BELONG_ABOVE "this was read as a line of its own, but could belong to the one before it"

typedef struct {
    const DraftLine *line;
    int column, end; // of its piece of that line; column 0 is the line's start
    int cost_to_break;
    int cost_to_join; // the likelier way: with a blank, or if it is tight without
    int cost_of_other_way;
    bool is_tight;
    bool is_wrapped;      // the page's width explains the file's line break
    bool is_sound;        // the file's line is valid as it stands
    int beam, least_cost; // the first of the readings that end here, and the cost of the best
    bool starts_line, starts_valid_line, is_doubted; // what the search made of it
} Place;

typedef LIST(Place) Places;

// What an earlier search made of the text. Zeroed before the first.
typedef struct {
    int lines, lost_breaks;
} Damage;

// Adds the places, and one for the end. Returns false if the text is valid as it stands.
bool places_find(Draft *draft, Damage damage, Places *places);
// Only warns where two valid lines may have been one.
void places_doubt_breaks(Draft *draft);
// Adds the text from the place to the next, and returns the column of the joint. The token is
// the last one so far.
int places_add_piece(Buffer *text, const Place *place, bool is_tight, TokenKind last);
