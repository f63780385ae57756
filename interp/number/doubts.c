#include "number/doubts.h"

// With like signs, only a carry loses a guard bit, and it leaves a small fraction. With unlike ones
// the forced bits can make a tie, and twice as often after a borrow, which leaves a large fraction.
// The last row also has a power of two less something that is out of reach.
#define EIGHTHS(count) (((count) << 28) - 4U)
#define DOUBTS(row) \
    { (row) < 2 ? EIGHTHS(1U) : 0, EIGHTHS((row) < 12 ? 2U : (row) < 15 ? 4U : 8U) }
#define FOUR_DOUBTS(n) DOUBTS(n), DOUBTS((n) + 1), DOUBTS((n) + 2), DOUBTS((n) + 3)
const uint32_t doubts_of_sums[16][2] = {FOUR_DOUBTS(0), FOUR_DOUBTS(4), FOUR_DOUBTS(8),
                                        FOUR_DOUBTS(12)};
