#include "number/decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "number/microsoft.h"

enum { POWER_LIMIT = 38 }; // of the original's table

// For 0 to 19.
static uint64_t power_of_ten(int exponent) {
    uint64_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

// A long double has at least the 56 bits of Microsoft's.
static long double scale(long double value, int power) {
    long double factor = 1, square = 10;
    for (int bits = abs(power); bits; bits >>= 1, square *= square)
        if (bits & 1)
            factor *= square;
    return power < 0 ? value / factor : value * factor;
}

// The power of ten that brings any number of this binary exponent to just under seven digits.
static int power_to_fill(double magnitude) {
    int power = (int)ceil(SINGLE_DIGITS - (ilogb(magnitude) + 1) * (M_LN2 / M_LN10)) - 1;
    return MIN(power, POWER_LIMIT);
}

// Scales a single until its whole part has seven digits. Each step rounds, and so does the last
// digit afterwards: that is why a third is .3333334.
static double bracket(double magnitude, int *exponent) {
    *exponent = 0;
    for (int power; (power = power_to_fill(magnitude)); *exponent -= power)
        magnitude = microsoft_single((double)scale(magnitude, power));
    if (magnitude >= 1e6)
        return magnitude;
    --*exponent;
    return microsoft_product(magnitude, 10);
}

static uint64_t nearest_whole(double single) {
    return (uint64_t)(single == floor(single) ? single : microsoft_sum(single, 0.5));
}

static Decimal all_digits(double magnitude) {
    int power = power_to_fill(magnitude) + DOUBLE_DIGITS - SINGLE_DIGITS;
    while (scale(magnitude, power) < 1e15L)
        power++;
    return (Decimal){(uint64_t)(scale(magnitude, power) + 0.5L), -power};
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
    Decimal decimal;
    if (type == TYPE_DOUBLE)
        decimal = without_noise(all_digits(magnitude), magnitude);
    else
        decimal.digits = nearest_whole(bracket(magnitude, &decimal.exponent));
    if (decimal.digits >= power_of_ten(digits_of(type)))
        return (Decimal){decimal.digits / 10, decimal.exponent + 1};
    return decimal;
}

// A single drops each digit by a multiplication with the single that is nearest to a tenth.
uint64_t decimal_round(double magnitude, Type type, int exponent) {
    if (type == TYPE_DOUBLE) {
        Decimal decimal = decimal_of(magnitude, type);
        int dropped = exponent - decimal.exponent;
        return dropped > DOUBLE_DIGITS ? 0
                                       : shorten(decimal, dropped).digits / power_of_ten(dropped);
    }
    int unit;
    double single = bracket(magnitude, &unit);
    for (; unit < exponent; unit++)
        single = microsoft_product(single, 0.1F);
    return nearest_whole(single);
}

long double decimal_value(Decimal decimal) {
    return !decimal.digits || decimal.exponent < -3 * POWER_LIMIT ? 0
           : decimal.exponent > POWER_LIMIT                       ? INFINITY
                                            : scale(decimal.digits, decimal.exponent);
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
