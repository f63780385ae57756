// Tells cheaply when the processor's sum of two singles is Microsoft's too.
//
// A sum differs from the processor's only if that was rounded away from an even neighbour, and even
// then seldom. Take the exact sum's last bit and what follows it as a 32-bit number, and count from
// just above a half. The sum is in doubt if that is below this table's entry, which goes by the
// first four bits of the sum's fraction and by whether the signs differ. So is a tiny sum.
#pragma once

#include <stdint.h>

extern const uint32_t doubts_of_sums[16][2];
#define LEAST_SURE_SUM 0x1p-96F
