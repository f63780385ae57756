// An operator works on 64 bits, which are the mantissa and one guard byte, as the original's did.
#include "number/packed.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define TOP (1ULL << 63)
#define OFFSET (1ULL << 52)

__extension__ typedef unsigned __int128 Long;

// Exponents count from the smallest number, 2^-128.
enum { FRACTION_BITS = 55, ONE = 128, EXPONENTS = 255, IEEE_SMALLEST = 1023 - ONE };

typedef struct {
    uint64_t mantissa; // with its top bit set
    int exponent;
} Parts;

// Not for zero.
static inline Parts parts_of(Packed value) {
    uint64_t bits = (bits_of_double(value) & ~TOP) - OFFSET;
    return (Parts){bits << 8 | TOP, (int)(bits >> FRACTION_BITS)};
}

// Rounds the guard byte away, a half to even. The sign is the top bit of the last argument.
static inline Packed pack(uint64_t mantissa, int exponent, uint64_t sign) {
    int64_t bits = (int64_t)((mantissa & ~TOP) >> 8);
    bits += ((mantissa & 0xff) + (bits & 1)) > 0x80;
    int rounded_exponent = exponent + (int)(bits >> FRACTION_BITS);
    if ((unsigned)rounded_exponent >= EXPONENTS)
        return rounded_exponent < 0 ? 0 : sign & TOP ? -INFINITY : INFINITY;
    uint64_t magnitude = ((uint64_t)exponent << FRACTION_BITS) + (uint64_t)bits;
    return double_of_bits((sign & TOP) | (magnitude + OFFSET));
}

Packed packed_from(double value) {
    uint64_t bits = bits_of_double(value);
    if (value == 0 || isnan(value))
        return value;
    return pack(bits << 11, (int)(bits << 1 >> 53) - IEEE_SMALLEST, bits);
}

Packed packed_from_long(long double value) {
    int exponent = 0;
    if (value == 0 || !isfinite(value))
        return (double)value;
    uint64_t mantissa = (uint64_t)(frexpl(fabsl(value), &exponent) * 0x1p64L);
    return pack(mantissa, exponent - 1 + ONE, value < 0 ? TOP : 0);
}

double packed_cut(Packed value) {
    uint64_t bits = bits_of_double(value);
    if (value == 0 || !isfinite(value))
        return value;
    return double_of_bits((bits & TOP) |
                          ((((bits & ~TOP) - OFFSET) >> 3) + ((uint64_t)IEEE_SMALLEST << 52)));
}

long double packed_value(Packed value) {
    if (value == 0 || !isfinite(value))
        return value;
    Parts parts = parts_of(value);
    return parts.mantissa * (long double)copysign(ldexp(1, parts.exponent - ONE - 63), value);
}

// The third guard bit remembers what has passed it, but a shift by a whole byte remembers only
// that bit itself.
static uint64_t line_up(uint64_t mantissa, int shift) {
    if (__builtin_ctzll(mantissa) >= shift + 5)
        return mantissa >> shift;
    for (; shift >= 8; shift -= 8)
        mantissa = mantissa >> 8 | (mantissa & 0x20);
    int copies = shift - __builtin_ctzll(mantissa >> 5); // shifts after it is first set
    return mantissa >> shift | (copies < 0 ? 0 : 0x3f & ~(0x1f >> copies));
}

Packed packed_sum(Packed left, Packed right) {
    bool swaps = fabs(left) < fabs(right);
    Packed larger = swaps ? right : left, smaller = swaps ? left : right;
    if (smaller == 0)
        return larger;
    Parts big = parts_of(larger), small = parts_of(smaller);
    if (big.exponent - small.exponent > 56)
        return larger;
    uint64_t sign = bits_of_double(larger), sum,
             lined_up = line_up(small.mantissa, big.exponent - small.exponent);
    if ((left < 0) == (right < 0))
        return __builtin_add_overflow(big.mantissa, lined_up, &sum)
                   ? pack(sum >> 1, big.exponent + 1, sign)
                   : pack(sum, big.exponent, sign);
    if (!(sum = big.mantissa - lined_up))
        return 0;
    int zeros = __builtin_clzll(sum);
    return pack(sum << zeros, big.exponent - zeros, sign);
}

Packed packed_difference(Packed left, Packed right) {
    return packed_sum(left, -right);
}

// Of a result whose top bit may be one place too low.
static Packed pack_inexact(uint64_t mantissa, bool has_more, int exponent, uint64_t sign) {
    int zeros = !(mantissa & TOP);
    return pack(mantissa << zeros | has_more, exponent - zeros, sign);
}

Packed packed_product(Packed left, Packed right) {
    if (left == 0 || right == 0)
        return 0;
    Parts a = parts_of(left), b = parts_of(right);
    Long product = (Long)a.mantissa * b.mantissa;
    return pack_inexact((uint64_t)(product >> 64), (uint64_t)product,
                        a.exponent + b.exponent - ONE + 1,
                        bits_of_double(left) ^ bits_of_double(right));
}

Packed packed_quotient(Packed left, Packed right) {
    if (left == 0 || right == 0)
        return right != 0 ? 0 : copysign(INFINITY, left);
    Parts a = parts_of(left), b = parts_of(right);
    Long dividend = (Long)a.mantissa << 63;
    uint64_t quotient = (uint64_t)(dividend / b.mantissa);
    return pack_inexact(quotient, (Long)quotient * b.mantissa != dividend,
                        a.exponent - b.exponent + ONE,
                        bits_of_double(left) ^ bits_of_double(right));
}

// A carry out of the fraction steps the exponent, which is just what is due.
Packed packed_floor(Packed value) {
    if (value == 0)
        return 0;
    int whole_bits = parts_of(value).exponent - ONE;
    if (whole_bits < 0 || whole_bits >= FRACTION_BITS)
        return whole_bits >= 0 ? value : packed_from(-(value < 0));
    uint64_t fraction = (1ULL << (FRACTION_BITS - whole_bits)) - 1;
    uint64_t bits = bits_of_double(value) - OFFSET + (value < 0 ? fraction : 0);
    return double_of_bits((bits & ~fraction) + OFFSET);
}

static uint64_t fraction_of(Packed value) {
    Parts parts = parts_of(value);
    int shift = parts.exponent - ONE + 1;
    if (value == 0 || abs(shift) >= 64)
        return 0;
    return shift < 0 ? parts.mantissa >> -shift : parts.mantissa << shift;
}

// Adding a fraction can round only while the product is one too.
__attribute__((flatten)) uint64_t packed_fraction(double value, Packed factor, Packed added) {
    Packed product = packed_product(packed_from(value), factor);
    return added != 0 && product < PACKED_OF(1ULL << 55, 0)
               ? fraction_of(packed_sum(product, added))
               : fraction_of(product) + fraction_of(added);
}

Packed packed_scale(Packed value, int power) {
    long double factor = 1, square = 10;
    for (int bits = abs(power); bits; bits >>= 1, square *= square)
        factor *= bits & 1 ? square : 1;
    return (power < 0 ? packed_quotient : packed_product)(value, packed_from_long(factor));
}
