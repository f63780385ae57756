// The rows of the manual's tables, which are built into the binary:
//
//     | `MID$(s$, start[, count])` | What it does. | `PRINT MID$("typein", 5, 2)` |
#pragma once

#include "base/arena.h"
#include "base/dialect.h"
#include "base/list.h"
#include "base/names.h"

typedef struct {
    Family family; // FAMILY_BOTH for a command
    const char *syntax, *meaning, *example;
} ManualRow;

typedef struct {
    LIST(ManualRow) rows;
    Names keywords; // each with a bit for every family whose rows have it
    Arena texts;
} Manual;

Manual manual_read(void);
void manual_free(Manual *manual);
// Whether a word is in the syntax of a family's own rows.
bool manual_has(const Manual *manual, Family family, const char *word, int length);
// Whether a code span of the row's syntax starts with these words, or else holds them.
bool manual_row_starts_with(const ManualRow *row, const char *words);
bool manual_row_mentions(const ManualRow *row, const char *words);
