// A float's decimal digits as GW-BASIC and QBasic found them, and the way back.
#pragma once

#include <stdint.h>

#include "number/microsoft.h"

enum { SINGLE_DIGITS = 7, DOUBLE_DIGITS = 16 };

static inline int digits_of(Type type) {
    return type == TYPE_DOUBLE ? DOUBLE_DIGITS : SINGLE_DIGITS;
}

// The value is digits * 10^exponent.
typedef struct {
    uint64_t digits;
    int exponent;
} Decimal;

// The magnitude of a number that is not zero, to all the digits of its type, zeros included.
Decimal decimal_of(Number number);
// The magnitude in units of 10^exponent, rounded as PRINT USING rounds it. The exponent must be
// at least that of decimal_of.
uint64_t decimal_round(Number number, int exponent);
// The C double nearest to a Microsoft double. Halfway between two, its digits decide.
double decimal_narrow(long double value);
// The way back: where the C double stands for a short decimal number, that fills the last bits.
long double decimal_widen(double value);
// Likewise for a single below 2^-126, where a C float has one or two bits too few.
double decimal_widen_tiny(float value);

static inline double widened(float value) {
    return fpclassify(value) == FP_SUBNORMAL ? decimal_widen_tiny(value) : value;
}
