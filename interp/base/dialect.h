// A dialect is a parser and one of these rows.
#pragma once

#include <stdbool.h>

// A family shares a grammar and a set of built-ins. The values combine as bits.
typedef enum { FAMILY_GW = 1, FAMILY_IBASIC = 2, FAMILY_BOTH = 3 } Family;

// How a NEXT finds its FOR.
typedef enum {
    PAIR_BY_TEXT,     // only the NEXT that follows the FOR in the text will do
    PAIR_LENIENTLY,   // by text, but at run time where that would be an error
    PAIR_AT_RUN_TIME, // by variable; the body always runs once
    PAIR_AS_BLOCKS,   // by nesting, with no record at run time
} Pairing;

typedef struct {
    const char *name; // as --dialect spells it
    Family family;
    Pairing pairing;
    bool glued_keywords;    // IFK=1THEN, REMARKABLE
    bool microsoft_numbers; // 16-bit integers that round and overflow, floats up to 1.7E+38,
                            // GW-BASIC's number text; otherwise 32-bit integers that cut and wrap
    bool errors_wait;       // a mistake in the text is raised when it is reached
    int true_value;
    int string_limit;
} Dialect;

extern const Dialect dialect_gw;      // strict GW-BASIC
extern const Dialect dialect_lenient; // what a line-numbered listing is taken for by default
extern const Dialect dialect_8k;
extern const Dialect dialect_ibasic;

// NULL for a name that is none of gw, 8k and ibasic.
const Dialect *dialect_named(const char *name);
