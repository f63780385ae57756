#include "number/microsoft.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

// The mantissa comes first, lowest byte first. Its top bit is always 1, so that place holds the
// sign. The last byte is the exponent plus 128, or 0 for zero.
enum { BIAS = 128, SIGN = 0x80 };

double microsoft_decode(const unsigned char *bytes, int size) {
    if (!bytes[size - 1])
        return 0;
    uint64_t mantissa = bytes[size - 2] | SIGN;
    for (int i = size - 3; i >= 0; i--)
        mantissa = mantissa << 8 | bytes[i];
    double magnitude = ldexp((double)mantissa, bytes[size - 1] - BIAS - 8 * (size - 1));
    magnitude = fmin(magnitude, MICROSOFT_DOUBLE_MAX);
    return bytes[size - 2] & SIGN ? -magnitude : magnitude;
}

void microsoft_encode(unsigned char *bytes, int size, long double value) {
    memset(bytes, 0, (size_t)size);
    if (fabsl(value) < MICROSOFT_SMALLEST)
        return;
    int exponent = 0, bits = 8 * (size - 1);
    uint64_t mantissa = (uint64_t)rintl(ldexpl(frexpl(fabsl(value), &exponent), bits));
    exponent += (int)(mantissa >> bits);
    if (exponent + BIAS > UINT8_MAX) {
        exponent = UINT8_MAX - BIAS;
        mantissa = UINT64_MAX;
    }
    for (int i = 0; i < size - 1; i++)
        bytes[i] = (unsigned char)(mantissa >> 8 * i);
    bytes[size - 2] = (bytes[size - 2] & ~SIGN) | (value < 0 ? SIGN : 0);
    bytes[size - 1] = (unsigned char)(exponent + BIAS);
}

// Places in a double's bits: the last that a single has, and the last of three that guard it.
#define LAST_BIT (1ULL << 29)
#define LAST_GUARD (LAST_BIT >> 3)

static uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static double cut_below(uint64_t bits, uint64_t place) {
    double value;
    bits &= -place;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// A half goes away from zero.
double microsoft_single(double value) {
    return cut_below(bits_of(value) + LAST_BIT / 2, LAST_BIT);
}

static double round_to_even(uint64_t bits) {
    return cut_below(bits + LAST_BIT / 2 - !(bits & LAST_BIT), LAST_BIT);
}

// Whatever lies below the guard bits is not seen.
static double round_guarded(double value) {
    return round_to_even(bits_of(value) & -LAST_GUARD);
}

// What the smaller number loses as it is lined up with the larger sets its last guard bit.
double microsoft_sum(double left, double right) {
    double larger = fabs(left) < fabs(right) ? right : left;
    double smaller = fabs(left) < fabs(right) ? left : right;
    if (smaller == 0)
        return larger;
    int exponent = ilogb(larger), shift = exponent - ilogb(smaller);
    if (shift > 24)
        return larger;
    double unit = ldexp(1, exponent - 31), lined_up = fabs(smaller) / unit;
    uint32_t kept = (uint32_t)lined_up;
    kept |= kept != lined_up;
    if (kept & 0x1f)
        kept |= shift % 8 ? 0x30 : 0x20;
    return round_guarded(larger + copysign(kept * unit, smaller));
}

double microsoft_product(double left, double right) {
    return round_guarded(left * right);
}

double microsoft_quotient(double left, double right) {
    return round_to_even(bits_of(left / right));
}
