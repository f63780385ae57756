#include "number/microsoft.h"

#include "base/memory.h"

// The mantissa comes first, lowest byte first. Its top bit is always 1, so that place holds the
// sign. The last byte is the exponent plus 128, or 0 for zero.
enum { BIAS = 128, SIGN = 0x80 };

long double microsoft_decode(const unsigned char *bytes, int size) {
    uint64_t mantissa = bytes[size - 2] | SIGN;
    for (int i = size - 3; i >= 0; i--)
        mantissa = mantissa << 8 | bytes[i];
    long double magnitude =
        bytes[size - 1] ? ldexpl(mantissa, bytes[size - 1] - BIAS - 8 * (size - 1)) : 0;
    return bytes[size - 2] & SIGN ? -magnitude : magnitude;
}

void microsoft_encode(unsigned char *bytes, int size, long double value) {
    memset(bytes, 0, (size_t)size);
    bytes[size - 2] = value == 0 && signbit(value) ? SIGN : 0;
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

// The original shifts by whole bytes and then by single bits, into one guard byte. A bit that
// passes the third guard bit sets it, and the next shift of one bit copies that to the fourth.
// What lies below the guard byte is seen only once two such shifts have been made.
#define THIRD_GUARD(shift) (1U << (shift) >> 3)
#define ROW(shift)                                                                \
    {                                                                             \
        (shift) > 3 ? THIRD_GUARD(shift) - 1 : 0,                                 \
            THIRD_GUARD(shift) | ((shift) % 8 ? THIRD_GUARD(shift) / 2 : 0),      \
            (shift) >= 8 && (shift) % 8 < 2 ? -(THIRD_GUARD(shift) >> 5) : ~0U, 0 \
    }
#define FIVE_ROWS(n) ROW(n), ROW((n) + 1), ROW((n) + 2), ROW((n) + 3), ROW((n) + 4)
const Alignment microsoft_alignments[] = {FIVE_ROWS(0),  FIVE_ROWS(5),  FIVE_ROWS(10),
                                          FIVE_ROWS(15), FIVE_ROWS(20), {~0U, 0, 0, 0}};

double microsoft_unrounded_sum(float left, float right) {
    typedef union {
        float value;
        uint32_t bits;
    } Single;
    Single a = {left}, b = {right};
    bool swaps = a.bits << 1 < b.bits << 1;
    Single big = swaps ? b : a, small = swaps ? a : b;
    uint32_t shift = (big.bits << 1 >> 24) - (small.bits << 1 >> 24);
    const Alignment *row = &microsoft_alignments[MIN(shift, OUT_OF_REACH)];
    small.bits = small.bits & row->lost ? (small.bits | row->forced) & row->kept : small.bits;
    return microsoft_guarded((double)big.value + small.value);
}

static double round_to_even(double value) {
    uint64_t bits = bits_of_double(value);
    return double_of_bits((bits + LAST_SINGLE_BIT / 2 - !(bits & LAST_SINGLE_BIT)) &
                          -LAST_SINGLE_BIT);
}

double microsoft_sum(double left, double right) {
    return round_to_even(microsoft_unrounded_sum((float)left, (float)right));
}

double microsoft_product(double left, double right) {
    return round_to_even(microsoft_guarded(left * right));
}

double microsoft_quotient(double left, double right) {
    return round_to_even(left / right);
}
