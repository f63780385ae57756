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
    REPAIR_TITLE,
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
    bool may_unglue;
    Names variables; // those whose name holds a keyword, which ungluing leaves whole
    struct {
        int count, first_line;
    } repairs[REPAIR_COUNT];
    Diagnostics remarks; // warnings about text that is in no line of the listing
    const char *refusal; // why it cannot be run, or NULL
    Arena texts;
    Tokens tokens;
    Buffer straightened, unglued;
} Draft;

// draft.c
void draft_read(Draft *draft, const char *utf8);
// Moves the lines' characters to the listing's code page, and the lines to the listing.
void draft_deliver(Draft *draft, Listing *listing);
void draft_replace_lines(Draft *draft, DraftLines lines);
void draft_count_repair(Draft *draft, Repair repair, const DraftLine *line, int count);
void draft_free(Draft *draft);
bool is_blank(char c);
const char *skip_blanks(const char *text);
bool is_word_part(char c);
// Whether the text starts with one of the words or phrases, which are parted by |, in any case.
bool starts_with_word(const char *text, const char *words);
bool is_comment(const char *text);
bool parses(const char *text, const Dialect *dialect);

// typography.c
// The line with the typesetter's characters in its code made plain. Good until the next call.
const char *straighten(Draft *draft, const char *text);
void repair_typography(Draft *draft);
