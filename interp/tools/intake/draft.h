// A listing on its way in, and the steps that it goes through.
#pragma once

#include "base/names.h"
#include "listing/listing.h"
#include "syntax/lexer.h"

typedef struct {
    const char *text;
    int file_line, file_column;
    const char *doubt; // a warning about how it was read, or NULL
    int doubt_column;
} DraftLine;

typedef LIST(DraftLine) DraftLines;

typedef enum {
    REPAIR_COLOUR,
    REPAIR_ESCAPE,
    REPAIR_TITLE,
    REPAIR_NUMBER,
    REPAIR_BREAKS,
    REPAIR_WRAP,
    REPAIR_TYPOGRAPHY,
    REPAIR_GLUE,
    REPAIR_ORDER,
    REPAIR_COUNT
} Repair;

typedef struct {
    DraftLines lines;
    Codepage page; // its own, so that a curly quote that is repaired borrows no byte for good
    const Dialect *dialect;
    bool is_forced; // the dialect was named, so the listing is not judged foreign
    bool is_sound;  // its dialect takes it as it stands, so no step need parse it again
    bool may_unglue;
    int capitals; // nearly all its statements start with 1 or 2, as QBasic's editors leave them
    Names names, vocabulary; // how the listing uses each, in the terms of glue.c and vocabulary.c
    struct {
        int count, first_line;
    } repairs[REPAIR_COUNT];
    Diagnostics remarks; // warnings about text that is in no line of the listing
    const char *refusal; // why it cannot be run, or NULL
    Arena texts;
    Tokens tokens;
    Buffer straightened, unglued;
} Draft;

void draft_read(Draft *draft, const char *utf8);
// Moves the lines' characters to the listing's code page, and the lines to the listing.
void draft_deliver(Draft *draft, Listing *listing);
DraftLines draft_copy_lines(const Draft *draft);
void draft_replace_lines(Draft *draft, DraftLines lines);
void draft_count_repair(Draft *draft, Repair repair, const DraftLine *line, int count);
// Warns of a line of the file that is no part of the listing.
void draft_leave_out(Draft *draft, const DraftLine *line, const char *reason);
void draft_free(Draft *draft);
