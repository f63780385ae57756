// Microsoft Binary Format: the bytes of GW-BASIC's floats, and how its arithmetic rounded singles.
//
// People compare a run with a printed page, so the last digit matters. This folder follows the
// original's own steps for its operators and functions, and for reading and writing numbers.
//
// A single has the 24 bits of a C float, and is held in one. Only the rounding differs: a sum or
// product is cut to three guard bits before it is rounded. packed.h has the doubles.
#pragma once

#include <math.h>

#include "base/type.h"
#include "number/packed.h"

#define MICROSOFT_SINGLE_MAX 0x1.fffffep126
#define MICROSOFT_DOUBLE_MAX 0x1.fffffffffffffp126 // as near as a C double comes
#define MICROSOFT_SMALLEST 0x1p-128

// A number of any of Microsoft's three types, on its way to text or to bytes.
typedef struct {
    double value;
    Type type;
    bool is_packed; // the value is a Packed
    bool is_exact;  // it has IEEE's range, and is written with its true digits, as QBasic does
} Number;

static inline bool is_ieee_double(Number number) {
    return number.type == TYPE_DOUBLE && !number.is_packed;
}

// Microsoft's format has no numbers between 0 and its smallest.
static inline bool number_is_zero(Number number) {
    return number.is_packed || number.is_exact ? number.value == 0
                                               : fabs(number.value) < MICROSOFT_SMALLEST;
}

static inline long double number_value(Number number) {
    return number.is_packed ? packed_value(number.value) : number.value;
}

// The size is 4 for a single and 8 for a double.
long double microsoft_decode(const unsigned char *bytes, int size);
void microsoft_encode(unsigned char *bytes, int size, long double value);

// Places in a C double's bits: the last that a single has, and the last of three that guard it.
#define LAST_SINGLE_BIT (1ULL << 29)
#define LAST_GUARD_BIT (LAST_SINGLE_BIT >> 3)

// A double becomes a single by rounding a half away from zero.
static inline double microsoft_single(double value) {
    return double_of_bits((bits_of_double(value) + LAST_SINGLE_BIT / 2) & -LAST_SINGLE_BIT);
}

static inline double microsoft_guarded(double value) {
    return double_of_bits(bits_of_double(value) & -LAST_GUARD_BIT);
}

// What happens to the bits of the smaller of two singles as it is lined up for a sum, for each
// difference of their exponents: if any of `lost` is set, `forced` are set and only `kept` stay.
typedef struct {
    uint32_t lost, forced, kept, padding;
} Alignment;

enum { OUT_OF_REACH = 25 }; // the last row
extern const Alignment microsoft_alignments[];

// The exact result, cut to its guard bits. A conversion to float does the rest.
double microsoft_unrounded_sum(float left, float right);

// For the functions and number text. Their results keep all 24 bits over the whole range, and
// beyond it.
double microsoft_sum(double left, double right);
double microsoft_product(double left, double right);
double microsoft_quotient(double left, double right);
