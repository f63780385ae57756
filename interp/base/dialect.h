// A dialect is a parser, a column of flags in the table of keywords, its rows in the table of
// built-ins, and one of these rows of traits.
//
// The compiler and the runtime never ask which dialect is running. They ask for the one trait
// that decides the matter in hand, so a new dialect can combine the traits as it needs.
#pragma once

#include "base/errors.h"
#include "base/type.h"

// A family shares a parser, its keywords and its built-ins. The values combine as bits.
typedef enum {
    FAMILY_GW = 1,
    FAMILY_IBASIC = 2,
    FAMILY_QBASIC = 4,
    FAMILY_SHARED = FAMILY_GW | FAMILY_IBASIC, // and so QBasic, which inherits from the first
} Family;

// How a NEXT finds its FOR.
typedef enum {
    PAIR_BY_TEXT,     // only the NEXT that follows the FOR in the text will do
    PAIR_LENIENTLY,   // by text, but at run time where that would be an error
    PAIR_AT_RUN_TIME, // by variable; the body always runs once
    PAIR_AS_BLOCKS,   // by nesting, with no record at run time
} Pairing;

// RND's linear congruential generator, which has 24 bits.
typedef struct {
    unsigned first, factor, addend;
    bool outlasts_clear;
} RandomGenerator;

typedef struct {
    const char *name;      // as --dialect spells it
    const char *title;     // as a message does
    const char *extension; // of a file that must load as this dialect again
    Family family;
    Family inherits; // the built-ins and the manual of this one, behind its own; or 0

    // The text.
    bool numbered_lines;  // the numbers are part of the lines, and jumps name them
    bool glued_keywords;  // IFK=1THEN, REMARKABLE
    bool errors_wait;     // a mistake is raised when the run reaches it, after what precedes it
    bool return_ends_sub; // one that stands outside all blocks does
    Pairing pairing;

    // Names.
    bool typed_by_name;        // by sigil or DEFINT; otherwise by a declaration or the first value
    bool has_subs;             // with locals, and with strings and arrays passed by reference
    bool numbers_by_reference; // too
    bool implicit_arrays;      // an array needs no DIM, and then has eleven elements a side
    bool lower_bounds;         // each array has its own
    bool strict_swap;          // SWAP refuses a second variable that has never been set
    bool common_by_order;      // CHAIN pairs two programs' COMMON by place, and not by name
    bool names_in_macros;      // the strings of DRAW and PLAY can name a variable
    ErrorCode negative_subscript; // the error that one gives

    // Numbers and strings.
    bool short_integers;   // 16 bits that round and overflow; otherwise 32 that cut and wrap
    bool checked_integers; // a result that outgrows its type is an Overflow, and there is a LONG
    bool halves_to_even;   // when a number is rounded to an integer
    bool wide_singles;     // they are worked out as doubles, and rounded only when stored or shown
    bool microsoft_floats; // up to 1.7E+38, and read and written as Microsoft's BASIC does
    bool exact_digits;     // numbers are read and written as QBasic does, without Microsoft's steps
    bool takes_low_byte;   // of a number that is too large for POKE, STRING$ or a colour
    bool trims_tabs;       // LTRIM$ and RTRIM$ take them for blanks
    bool soft_errors;      // an untrapped Overflow or Division by zero only prints a notice
    bool zeros_fail_apart; // 0/0 is an Overflow and 0^-1 an Illegal function call
    bool negates_strings;  // a minus sign before a string is ignored
    Type usual_float;      // what / makes of two integers, and what ^ gives
    int true_value;
    int string_limit;
    RandomGenerator generator;

    // Running.
    bool continues_after_end;
    bool later_wordings; // errors are worded as in QBasic
    int machine_speed;   // what its games were written for, in first PCs; 0 if they need no pacing
    bool sound_chip;     // the Tandy's voices, volumes and NOISE
    bool wraps_lines;    // output is broken at the screen's edge
    bool skips_after_full_row;  // a line that fills its row is followed by an empty one
    bool locates_past_full_row; // after a full row, LOCATE without a row takes the next
    bool measures_by_glyphs; // controls take no room in a row, and text with a line end always fits
    bool joins_cr_lf;        // CR with LF is one line end on the screen
    bool whole_line_input;   // INPUT of one string takes the line, commas and all
    bool redo_stands_apart;  // an empty line precedes INPUT's complaint
    bool marks_file_ends;    // with Ctrl-Z
    bool binary_files;       // OPEN takes the mode "B"
    bool short_records;      // PUT may write a part of one, so a file's last may be short
    int file_limit, last_record;
    bool strict_files; // data is always the PC's bytes, and SAVE writes what the original would

    // The PC.
    bool pcjr_video;          // SCREEN 3 to 6, and CLEAR's fourth value
    bool vga_video;           // SCREEN 11 to 13, more rows of text, and QBasic's ranges for colours
    bool ignores_burst;       // a change of SCREEN's colour switch does not clear the text
    bool clamps_coordinates;  // to 16 bits, with halves to even; otherwise more is an Overflow
    bool can_scroll_last_row; // VIEW PRINT may include it
    bool whole_print_view;    // VIEW PRINT without rows does
    bool far_arrays;          // each array of numbers starts a segment of its own
    bool extended_keys;       // KEY 21 to 25, and F11 and F12 as 30 and 31
} Dialect;

extern const Dialect dialect_gw;      // strict GW-BASIC
extern const Dialect dialect_lenient; // what a line-numbered listing is taken for by default
extern const Dialect dialect_8k;      // the 8K BASICs of the games books
extern const Dialect dialect_ibasic;
extern const Dialect dialect_qbasic;

const char *dialect_error_wording(const Dialect *dialect, ErrorCode code);
// NULL for a name that is none of gw, 8k, ibasic and qbasic.
const Dialect *dialect_named(const char *name);

// How a dialect with Microsoft's floats works out fractions. Any other uses the processor's way.
typedef enum {
    ARITHMETIC_MICROSOFT,
    ARITHMETIC_IEEE,  // the processor's operators, and the C library's functions
    ARITHMETIC_MIXED, // its operators and Microsoft's functions, for recordings of version 1
} Arithmetic;

// As --arithmetic spells them. ARITHMETIC_MIXED has no name.
const char *arithmetic_name(Arithmetic arithmetic);
bool arithmetic_named(const char *name, Arithmetic *arithmetic);
