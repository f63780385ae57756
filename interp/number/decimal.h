// A float's decimal digits as GW-BASIC found them, and the way back.
#pragma once

#include <stdint.h>

#include "base/type.h"

enum { SINGLE_DIGITS = 7, DOUBLE_DIGITS = 16 };

static inline int digits_of(Type type) {
    return type == TYPE_DOUBLE ? DOUBLE_DIGITS : SINGLE_DIGITS;
}

// The value is digits * 10^exponent.
typedef struct {
    uint64_t digits;
    int exponent;
} Decimal;

// A magnitude of at least MICROSOFT_SMALLEST, to all the digits of its type, zeros included.
Decimal decimal_of(double magnitude, Type type);
// The magnitude in units of 10^exponent, rounded as PRINT USING rounds it. The exponent must be
// at least that of decimal_of.
uint64_t decimal_round(double magnitude, Type type, int exponent);
// Neither is held to Microsoft's range. The first has all the bits of a Microsoft double.
long double decimal_value(Decimal decimal);
double decimal_to_double(Decimal decimal);
