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
    bool may_unglue;
    Names names; // how the listing uses each, in the terms of glue.c or vocabulary.c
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
// Warns of a line of the file that is no part of the listing.
void draft_leave_out(Draft *draft, const DraftLine *line, const char *reason);
// A part of a line as a line of its own, without the blanks at its end.
DraftLine draft_cut(Draft *draft, const DraftLine *line, int start, int end);
// All the lines as one, for text that lost line breaks and may have been wrapped again. A line feed
// stands for each break that no wrapping explains.
DraftLine draft_join(Draft *draft);
// Replaces the lines by pieces of that one, which then point into the file again.
void draft_replace_joined(Draft *draft, DraftLines pieces);
void draft_free(Draft *draft);

// frames.c
void remove_colours(Draft *draft);
void remove_frames(Draft *draft);

// page.c
enum { NARROWEST_PAGE = 32 };

typedef struct {
    size_t width;     // 0 if the longest line is no page's width
    bool cuts_words;  // long lines break at that very column, as on a screen
    bool wraps_words; // several break at the last blank before it
} PageLayout;

// Of those with a blank, at which they could have been wrapped.
size_t longest_line(const Draft *draft);
PageLayout measure_page(Draft *draft, bool (*starts_line)(Draft *draft, const char *text));
// Whether a line's first word would not have fitted on the line above.
bool had_no_room(size_t width, const DraftLine *line);
bool was_cut_before(const PageLayout *page, const DraftLine *line);
const char *join_texts(Draft *draft, const char *start, const char *rest, bool with_blank);

// typography.c
// Whether a byte is this plain character or a typesetter's form of it.
bool stands_for(const Draft *draft, char byte, char plain);
// The line with the typesetter's characters in its code made plain. Good until the next call.
const char *straighten(Draft *draft, const char *text);
void repair_typography(Draft *draft);

// glue.c
bool starts_statement(Keyword keyword);
// The longest keyword that the text starts with, whatever follows it.
Keyword keyword_at(const char *text);
// Whether a numbered line is valid, or will be once it is straightened and unglued.
bool is_sound_numbered(Draft *draft, const char *text);
// Also settles whether the listing is of the 8K kind.
void repair_glue(Draft *draft);

// numbered.c
bool has_line_numbers(Draft *draft);
void repair_numbered(Draft *draft);

// numbered_lines.c
// That which starts the line or is meant to, or NO_NUMBER.
int number_of(const char *text);
// The tokens behind the line number, which must not take the D of 10DIM for an exponent.
void lex_numbered(Tokens *tokens, const char *text);
// The number at a place in a text, if a statement could follow it, or NO_NUMBER.
int candidate_number(const char *text, const char *at);
// The number that is meant by one such as 1O0 or l20 at the start of a line, or NO_NUMBER.
int mistyped_number(const char *text);
bool starts_numbered_line(const char *text);
// Whether a statement's keyword, an assignment or a comment follows the number.
bool starts_like_statement(const char *number);
// Whether the word behind the number is one slip from a common statement, and no usual English.
bool has_misspelt_statement(const char *number);
bool is_bare_number(const char *text);
// TOKEN_STRING only if the string is left open.
Token last_token(Draft *draft, const char *text);
// Whether anything could be added to the line: it ends in a comment, DATA or an open string.
bool ends_in_text(Draft *draft, const char *text);

// numbered_wraps.c
void join_wrapped(Draft *draft);

// numbered_breaks.c
// For a listing that lost its line breaks and then gained others. Returns whether it is one.
bool restore_reflowed(Draft *draft);
void restore_numbered_breaks(Draft *draft);

// structured.c
void repair_structured(Draft *draft);

// structured_breaks.c
// Adds the lines that a flattened text most likely had. Returns how many of them are no IBasic.
int split_structured(Draft *draft, const DraftLine *flat, DraftLines *pieces);

// structured_doubts.c
void doubt_comment(Draft *draft, DraftLine *line);
// The comment is the one that the line was parted from, or NULL.
void doubt_code(DraftLine *line, bool in_if, const char *comment_before);

// vocabulary.c
void learn_vocabulary(Draft *draft);
bool is_statement_word(const char *text);
bool looks_like_code(const char *text);
// How often a text has the words that only IBasic uses, outside its strings.
int count_ibasic_words(const char *text);
// Whether a statement of this listing could start here, and whether each of a line's does.
bool starts_structured(Draft *draft, const char *text);
bool has_known_statements(Draft *draft, const char *text);
// Whether the text starts with SUB, and a name that is called or declared.
bool starts_sub(Draft *draft, const char *text);
// Whether the text starts with the name of a sub that returns a value.
bool calls_function(Draft *draft, const char *text);
// Whether the line is also valid, once it is straightened.
bool is_sound_structured(Draft *draft, const char *text);
// How many of a line's names the listing gives no such use.
int count_strangers(Draft *draft, const char *text);

// foreign.c
// These say what a file seems to be, if it is not a listing that typein runs.
const char *foreign_bytes(const char *bytes, size_t length);
const char *foreign_markup(const char *utf8);
const char *foreign_dialect(Draft *draft);
const char *foreign_prose(Draft *draft);
