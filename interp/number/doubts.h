// Tells cheaply when the processor's sum of two singles is Microsoft's too.
//
// A sum differs from the processor's only if that was rounded away from an even neighbour, and even
// then seldom. Take the exact sum's last bit and what follows it as a 32-bit number, and count from
// just above a half. The sum is in doubt if that is below this table's entry, which goes by the
// first four bits of the sum's fraction and by whether the signs differ. So is a tiny sum.
#pragma once

#include "number/microsoft.h"

extern const uint32_t doubts_of_sums[16][2];
#define LEAST_SURE_SUM 0x1p-96F
// A sum of like signs is sure if any of these is set in it, counted from the same place.
#define SURE_OF_LIKE_SIGNS (7ULL << 49 | 15ULL << 26)

static inline uint32_t doubt_of(double exact) {
    return (uint32_t)(bits_of_double(exact) - (LAST_SINGLE_BIT / 2 + 1)) << 2;
}

// These two are for results that are not tiny. A product loses its guard bits as a carry does.
static inline bool doubts_sum(float left, float right) {
    double exact = (double)left + right;
    return doubt_of(exact) <
           doubts_of_sums[bits_of_double(exact) >> 48 & 15][(left < 0) != (right < 0)];
}

static inline bool doubts_product(float left, float right) {
    return doubt_of((double)left * right) < doubts_of_sums[0][0];
}
