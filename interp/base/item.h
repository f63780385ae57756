// The one reader of items, for DATA, INPUT and INPUT#.
//
//     item = blanks ('"' text ['"'] blanks | text) [',' | line end]
//
// The three differ only in their source: which characters are blank, and what ends a line.
#pragma once

#include "base/buffer.h"
#include "base/diagnostic.h"

typedef enum {
    ITEM_STRING,
    ITEM_NUMBER, // a blank ends it too, and a quote is nothing special
    ITEM_LINE,   // everything up to the line's end
} ItemKind;

typedef enum {
    LINES_NONE, // the source is one line
    LINES_DOS,  // CR ends a line. LF continues it, and so does a CR that follows LF
    LINES_ANY,  // CR, LF and CR LF each end one
} LineEnds;

typedef struct ItemSource {
    // Returns the next byte or EOF, and with `takes` moves past it. If NULL, the text is read.
    int (*next)(void *context, bool takes);
    void *context;
    const char *text, *end;
    const char *blanks;  // that may stand before an item, and after its closing quote
    const char *padding; // that is cut from the end of an item without quotes
    LineEnds line_ends;
    size_t longest; // an item ends by itself at this length, unless it is 0
} ItemSource;

typedef struct {
    bool is_missing; // the source had ended
    bool is_quoted;
    bool has_comma; // it was ended by one
    bool has_junk;  // its closing quote is followed by something else, which has not been read
} Item;

// Replaces the buffer's contents by the next item's text.
Item item_read(ItemSource *source, ItemKind kind, Buffer *text);

// An item of a DATA statement.
typedef struct {
    const char *text; // without its quotes
    bool quoted;
    bool malformed; // something follows the closing quote
    Position where;
    int statement; // the first of its line, by which RESTORE finds its place
} DataItem;
