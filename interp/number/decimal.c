#include "number/decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SINGLE_BITS = 24, DOUBLE_BITS = 56, LARGEST_POWER = 38 };

typedef unsigned __int128 Wide;

// A positive Microsoft double: mantissa * 2^exponent, with 56 bits in the mantissa. The original's
// digits come from the way in which each step rounds, so its steps are repeated in its own format.
typedef struct {
    uint64_t mantissa;
    int exponent;
} Float;

uint64_t power_of_ten(int exponent) {
    uint64_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

static int bit_length(Wide value) {
    uint64_t high = (uint64_t)(value >> 64);
    return high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)value);
}

// Rounds to 56 bits, and a half to even.
static Float make_float(Wide mantissa, int exponent) {
    int excess = bit_length(mantissa) - DOUBLE_BITS;
    if (excess <= 0)
        return (Float){(uint64_t)mantissa << -excess, exponent + excess};
    Wide under_half = ((Wide)1 << (excess - 1)) - 1;
    uint64_t rounded = (uint64_t)((mantissa + under_half + (mantissa >> excess & 1)) >> excess);
    int carry = (int)(rounded >> DOUBLE_BITS);
    return (Float){rounded >> carry, exponent + excess + carry};
}

static Float from_double(double value) {
    int exponent = 0;
    double fraction = frexp(value, &exponent);
    return (Float){(uint64_t)(fraction * 0x1p56), exponent - DOUBLE_BITS};
}

// To a single's 24 bits a half is rounded up.
static Float narrow(Float number, Type type) {
    if (type == TYPE_DOUBLE)
        return number;
    int excess = DOUBLE_BITS - SINGLE_BITS;
    return make_float(((number.mantissa >> (excess - 1)) + 1) >> 1, number.exponent + excess);
}

static Float multiply(Float left, Float right) {
    return make_float((Wide)left.mantissa * right.mantissa, left.exponent + right.exponent);
}

static Float divide(Float left, Float right) {
    Wide dividend = (Wide)left.mantissa << 64;
    Wide quotient = dividend / right.mantissa;
    return make_float(quotient | (quotient * right.mantissa != dividend),
                      left.exponent - right.exponent - 64);
}

// Times 10^power, for a power of at most 38 either way.
static Float scale(Float number, int power) {
    int size = abs(power);
    Float factor = make_float((Wide)power_of_ten(size / 2) * power_of_ten(size - size / 2), 0);
    return power < 0 ? divide(number, factor) : multiply(number, factor);
}

static uint64_t whole_part(Float number) {
    return number.exponent > -64 ? number.mantissa >> -number.exponent : 0;
}

static uint64_t nearest_whole(Float number) {
    return (whole_part((Float){number.mantissa << 1, number.exponent}) + 1) >> 1;
}

// The largest power of ten that keeps every number with this binary exponent under 10^7.
static int safe_power(Float number) {
    int power = (int)ceil(SINGLE_DIGITS - (number.exponent + DOUBLE_BITS) * (M_LN2 / M_LN10)) - 1;
    return power < LARGEST_POWER ? power : LARGEST_POWER;
}

// Scales a number until all the digits of its type are in its whole part.
static Float bracket(double magnitude, Type type, int *exponent) {
    Float number = from_double(magnitude);
    *exponent = 0;
    for (int power = safe_power(number); power; power = safe_power(number)) {
        number = narrow(scale(number, power), type);
        *exponent -= power;
    }
    if (whole_part(number) < power_of_ten(SINGLE_DIGITS - 1)) {
        number = narrow(scale(number, 1), type);
        *exponent -= 1;
    }
    if (type != TYPE_DOUBLE)
        return number;
    *exponent -= DOUBLE_DIGITS - SINGLE_DIGITS;
    return scale(number, DOUBLE_DIGITS - SINGLE_DIGITS);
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
    Decimal decimal = {0};
    decimal.digits = nearest_whole(bracket(magnitude, type, &decimal.exponent));
    if (type == TYPE_DOUBLE)
        decimal = without_noise(decimal, magnitude);
    if (decimal.digits >= power_of_ten(type == TYPE_DOUBLE ? DOUBLE_DIGITS : SINGLE_DIGITS))
        return (Decimal){decimal.digits / 10, decimal.exponent + 1};
    return decimal;
}

uint64_t decimal_round(double magnitude, Type type, int exponent) {
    Decimal decimal = decimal_of(magnitude, type);
    int dropped = exponent - decimal.exponent;
    return dropped > DOUBLE_DIGITS ? 0 : shorten(decimal, dropped).digits / power_of_ten(dropped);
}

double decimal_to_single(Decimal decimal) {
    if (!decimal.digits || decimal.exponent < -2 * LARGEST_POWER)
        return 0;
    if (decimal.exponent > LARGEST_POWER)
        return INFINITY;
    Float number = narrow(make_float(decimal.digits, 0), TYPE_SINGLE);
    if (decimal.exponent < -LARGEST_POWER) {
        number = scale(number, decimal.exponent + LARGEST_POWER);
        decimal.exponent = -LARGEST_POWER;
    }
    number = narrow(scale(number, decimal.exponent), TYPE_SINGLE);
    return ldexp((double)number.mantissa, number.exponent);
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
