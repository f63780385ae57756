// The rows of the manual's tables, which are built into the binary:
//
//     | `MID$(s$, start[, count])` | What it does. | `PRINT MID$("typein", 5, 2)` |
#pragma once

#include "base/arena.h"
#include "base/dialect.h"
#include "base/list.h"

typedef struct {
    Family family; // FAMILY_SHARED for a command
    const char *syntax, *meaning, *example;
} ManualRow;

typedef struct {
    LIST(ManualRow) rows;
    Arena texts;
} Manual;

Manual manual_read(void);
void manual_free(Manual *manual);
// Whether a code span of the row's syntax starts with these words, or else holds them.
bool manual_row_starts_with(const ManualRow *row, const char *words);
bool manual_row_mentions(const ManualRow *row, const char *words);
// Whether the syntax has each word and mark, whatever stands between them: ON GOTO, PRINT USING.
bool manual_row_has_in_order(const ManualRow *row, const char *words);
