#include "number/decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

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
// The original looks it up in a table, whose rows for the smallest numbers have slipped by one.
static int power_to_fill(double magnitude) {
    int bits = ilogb(magnitude) + 1;
    bits += bits <= -57 && bits != -74;
    int power = (int)ceil(SINGLE_DIGITS - bits * (M_LN2 / M_LN10)) - 1;
    return MIN(power, POWER_LIMIT);
}

static Packed to_type(Packed value, Type type) {
    return type == TYPE_DOUBLE ? value : packed_from(microsoft_single(packed_cut(value)));
}

static Packed times(Packed value, long double factor, Type type) {
    return type == TYPE_DOUBLE ? packed_product(value, packed_from_long(factor))
                               : packed_from(microsoft_product(packed_cut(value), (float)factor));
}

// Scales a number until its whole part has all the digits of its type. Each step rounds, and so
// does the last digit afterwards: that is why a third is .3333334.
static Packed bracket(Number number, int *exponent) {
    Packed value = fabs(number.is_packed ? number.value : packed_from(number.value));
    *exponent = 0;
    for (int power; (power = power_to_fill(packed_cut(value))); *exponent -= power)
        value = to_type(packed_scale(value, power), number.type);
    if (value < packed_from(1e6)) {
        value = times(value, 10, number.type);
        --*exponent;
    }
    if (number.type != TYPE_DOUBLE)
        return value;
    *exponent -= DOUBLE_DIGITS - SINGLE_DIGITS;
    value = packed_scale(value, DOUBLE_DIGITS - SINGLE_DIGITS);
    if (packed_value(value) <= 1e16L - 0.75L)
        return value;
    ++*exponent;
    return times(value, 0.1L, TYPE_DOUBLE);
}

static uint64_t nearest_whole(Packed value, Type type) {
    if (value != packed_floor(value))
        value = type == TYPE_DOUBLE ? packed_sum(value, packed_from(0.5))
                                    : packed_from(microsoft_sum(packed_cut(value), 0.5));
    return (uint64_t)packed_value(value);
}

// The processor's doubles are written without those steps.

static double nearest_double(Decimal decimal) {
    char text[40];
    snprintf(text, sizeof text, "%llue%d", (unsigned long long)decimal.digits, decimal.exponent);
    return strtod(text, NULL);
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

// They have three bits fewer than Microsoft's, so their sixteenth digit can be noise:
// 9.95 is held as 9.949999999999999. Prefer a shorter number that the value cannot be told from.
static Decimal without_noise(Decimal decimal, double magnitude) {
    bool is_exact =
        magnitude == (float)magnitude || (magnitude == floor(magnitude) && magnitude < 1e16);
    if (is_exact || decimal.digits % 10 == 0)
        return decimal;
    Decimal much_shorter = shorten(decimal, 4), shorter = shorten(decimal, 1);
    double last_bit = nextafter(magnitude, INFINITY) - magnitude;
    if (fabs(nearest_double(much_shorter) - magnitude) <= 2 * last_bit)
        return much_shorter;
    return nearest_double(shorter) == magnitude ? shorter : decimal;
}

// QBasic finds 16 digits, and rounds a single from those. A tie goes up, which printf's does not.
static Decimal exact_digits(Number number) {
    enum { SPARE = 3 };
    char text[40], *end = NULL;
    snprintf(text, sizeof text, "%.*e", DOUBLE_DIGITS + SPARE - 1, fabs(number.value));
    text[1] = text[0];
    uint64_t digits = strtoull(text + 1, &end, 10), unit = power_of_ten(SPARE);
    int dropped = DOUBLE_DIGITS - digits_of(number.type);
    Decimal all = {(digits + unit / 2) / unit, (int)strtol(end + 1, NULL, 10) - DOUBLE_DIGITS + 1};
    return (Decimal){shorten(all, dropped).digits / power_of_ten(dropped), all.exponent + dropped};
}

Decimal decimal_of(Number number) {
    Decimal decimal;
    if (number.is_exact) {
        decimal = exact_digits(number);
    } else if (is_ieee_double(number)) {
        double magnitude = fmin(fabs(number.value), MICROSOFT_DOUBLE_MAX);
        decimal = without_noise(all_digits(magnitude), magnitude);
    } else {
        decimal.digits = nearest_whole(bracket(number, &decimal.exponent), number.type);
    }
    if (decimal.digits >= power_of_ten(digits_of(number.type)))
        return (Decimal){decimal.digits / 10, decimal.exponent + 1};
    return decimal;
}

// The original drops each digit by a multiplication with the number that is nearest to a tenth.
uint64_t decimal_round(Number number, int exponent) {
    if (is_ieee_double(number)) {
        Decimal decimal = decimal_of(number);
        int dropped = exponent - decimal.exponent;
        return dropped > DOUBLE_DIGITS ? 0
                                       : shorten(decimal, dropped).digits / power_of_ten(dropped);
    }
    int unit;
    Packed value = bracket(number, &unit);
    for (; unit < exponent; unit++)
        value = times(value, 0.1L, number.type);
    return nearest_whole(value, number.type);
}

double decimal_narrow(long double value) {
    double plain = (double)value;
    if (plain == value || !isfinite(plain))
        return plain;
    Number number = {packed_from_long(value), TYPE_DOUBLE, true, false};
    double by_digits = copysign(nearest_double(decimal_of(number)), plain);
    double nearest = fabsl(by_digits - value) <= fabsl(plain - value) ? by_digits : plain;
    return copysign(fmin(fabs(nearest), MICROSOFT_DOUBLE_MAX), plain);
}

long double decimal_widen(double value) {
    int exponent = 0;
    double early_bits = ldexp(frexp(value, &exponent), 45);
    if (fabs(value) < MICROSOFT_SMALLEST || early_bits == floor(early_bits))
        return value;
    Decimal decimal = decimal_of((Number){value, TYPE_DOUBLE, false, false});
    long double wide =
        packed_value(packed_from_long(copysignl(scale(decimal.digits, decimal.exponent), value)));
    return isfinite(wide) && decimal_narrow(wide) == value ? wide : value;
}

double decimal_widen_tiny(float value) {
    if (fabsf(value) < MICROSOFT_SMALLEST)
        return value;
    Decimal decimal = shorten(decimal_of((Number){value, TYPE_SINGLE, false, false}), 1);
    double wide = copysign(microsoft_single(nearest_double(decimal)), value);
    return (float)wide == value ? wide : value;
}
