// One way to read a text as lines, and what it costs if they do not fit together: blocks that do
// not balance, code that nothing reaches, and numbers that do not rise evenly.
#pragma once

#include "tools/intake/places.h"
#include "tools/intake/score.h"

enum { COST_UNBALANCED = 200 }; // for each block

typedef enum { AT_HEAD, IN_BODY, AFTER_EXIT } Stage;

// A reading of the text up to a place, known by its last line.
typedef struct {
    int start, end; // places
    int other_way;  // the place that was joined in the less likely way, or 0
    int previous;   // the reading up to the start
    int next;       // another with the same end
    int doubt;      // a place, or 0
    int cost, mistakes, garbled;
    uint64_t meaning;
    // What the cost of the next line depends on.
    int number, step, depth, cost_of_sequel;
    uint64_t blocks; // a byte for each that is open, the innermost lowest: its kind, as in a Score
    Stage stage;
    bool in_sub, in_comment, is_valid;
} Reading;

// Each adds the cost of the reading's last line, and brings its state up to date.
void reading_follow_line(const Draft *draft, const Place *start, Reading *reading,
                         const Score *score);
void reading_follow_blocks(Reading *reading, LineShape shape, unsigned kinds);
