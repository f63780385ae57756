#include "number/decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef unsigned __int128 Wide;

enum { GUARD_BITS = 8, EXPONENT_LIMIT = 80 };

// GW-BASIC's working float: mantissa * 2^exponent, with a byte more than a variable has. Its
// digits come from what each step loses, so the steps are repeated in the same format.
typedef struct {
    Wide mantissa;
    int exponent;
    int bits; // in the mantissa
} Float;

uint64_t power_of_ten(int exponent) {
    uint64_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

// Cuts off what does not fit.
static Float make_float(Wide mantissa, int exponent, int bits) {
    uint64_t high = (uint64_t)(mantissa >> 64);
    int length = high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)mantissa);
    int excess = length - bits;
    return (Float){excess > 0 ? mantissa >> excess : mantissa << -excess, exponent + excess, bits};
}

static Float from_double(double magnitude, Type type) {
    int exponent = 0;
    uint64_t mantissa = (uint64_t)(frexp(magnitude, &exponent) * 0x1p53);
    return make_float(mantissa, exponent - 53, type == TYPE_DOUBLE ? 64 : 32);
}

// Adds a quarter and multiplies by eight. The lowest bit remembers what the quarter lost.
static Float times_ten(Float number) {
    Wide mantissa = number.mantissa;
    Float product = make_float(mantissa + (mantissa >> 2), number.exponent + 3, number.bits);
    product.mantissa |= mantissa % 4 != 0;
    return product;
}

// Long division in which the divisor is shifted right, and so loses its last bits.
static Float tenth(Float number) {
    uint64_t rest = (uint64_t)number.mantissa, quotient = 0;
    for (uint64_t divisor = 10ULL << (number.bits - 4); divisor; divisor >>= 1) {
        bool fits = rest > divisor;
        quotient = quotient << 1 | fits;
        rest -= fits ? divisor : 0;
    }
    return make_float(quotient, number.exponent - 3, number.bits);
}

static Float scale(Float number, int power) {
    for (; power > 0; power--)
        number = times_ten(number);
    for (; power < 0; power++)
        number = tenth(number);
    return number;
}

// To the bits of a variable. A half goes up.
static Float rounded(Float number) {
    Wide kept = (number.mantissa + (1 << (GUARD_BITS - 1))) >> GUARD_BITS;
    return make_float(kept, number.exponent + GUARD_BITS, number.bits);
}

// The whole number of sixteenths, for a number under 2^100.
static Wide sixteenths(Float number) {
    int shift = number.exponent + 4;
    return shift >= 0 ? number.mantissa << shift : shift > -128 ? number.mantissa >> -shift : 0;
}

static uint64_t nearest_whole(Float number) {
    return (uint64_t)((sixteenths(rounded(number)) + 8) / 16);
}

// Scales a number until all the digits of its type are in its whole part.
static Decimal bracket(double magnitude, Type type) {
    Wide least = power_of_ten(digits_of(type) - 1);
    Float number = from_double(magnitude, type);
    int exponent = 0;
    for (; number.exponent > 0 || sixteenths(number) > (least * 10 - 1) * 16; exponent++)
        number = tenth(number);
    for (number = rounded(number); sixteenths(number) < least * 16 - 1; exponent--)
        number = times_ten(number);
    return (Decimal){nearest_whole(number), exponent};
}

static Decimal shorten(Decimal decimal, int dropped) {
    uint64_t unit = power_of_ten(dropped);
    return (Decimal){(decimal.digits + unit / 2) / unit * unit, decimal.exponent};
}

// Our doubles have three bits fewer than Microsoft's, so their sixteenth digit can be noise:
// 9.95 is held as 9.949999999999999. Prefer a shorter number that the value cannot be told from.
static Decimal without_noise(Decimal decimal, double magnitude) {
    bool is_exact =
        magnitude == (float)magnitude || (magnitude == floor(magnitude) && magnitude < 1e16);
    if (is_exact || decimal.digits % 10 == 0)
        return decimal;
    Decimal much_shorter = shorten(decimal, 4), shorter = shorten(decimal, 1);
    double last_bit = nextafter(magnitude, INFINITY) - magnitude;
    if (fabs(decimal_to_double(much_shorter) - magnitude) <= 2 * last_bit)
        return much_shorter;
    return decimal_to_double(shorter) == magnitude ? shorter : decimal;
}

Decimal decimal_of(double magnitude, Type type) {
    Decimal decimal = bracket(magnitude, type);
    if (type == TYPE_DOUBLE)
        decimal = without_noise(decimal, magnitude);
    if (decimal.digits >= power_of_ten(digits_of(type)))
        return (Decimal){decimal.digits / 10, decimal.exponent + 1};
    return decimal;
}

uint64_t decimal_round(double magnitude, Type type, int exponent) {
    Decimal decimal = decimal_of(magnitude, type);
    int dropped = exponent - decimal.exponent;
    if (dropped && type != TYPE_DOUBLE)
        return nearest_whole(scale(from_double(magnitude, type), -exponent));
    return dropped > DOUBLE_DIGITS ? 0 : shorten(decimal, dropped).digits / power_of_ten(dropped);
}

double decimal_to_single(Decimal decimal) {
    if (!decimal.digits || decimal.exponent < -EXPONENT_LIMIT)
        return 0;
    if (decimal.exponent > EXPONENT_LIMIT)
        return INFINITY;
    Float number = scale(make_float(decimal.digits, 0, 32), decimal.exponent);
    // Here a half goes to the even side, as it does in a conversion to float.
    return ldexp((float)(uint32_t)number.mantissa, number.exponent);
}

double decimal_to_double(Decimal decimal) {
    // When both operands are exact, the one operation rounds correctly.
    if (decimal.digits <= 1ULL << 53 && abs(decimal.exponent) < 20) {
        double power = (double)power_of_ten(abs(decimal.exponent));
        return decimal.exponent < 0 ? (double)decimal.digits / power
                                    : (double)decimal.digits * power;
    }
    char text[40];
    snprintf(text, sizeof text, "%llue%d", (unsigned long long)decimal.digits, decimal.exponent);
    return strtod(text, NULL);
}
