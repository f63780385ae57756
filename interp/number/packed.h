// Microsoft's doubles, which have 56 bits where the processor's have 53.
//
// One is packed into a C double: the sign, 8 bits of exponent and 55 of fraction, with an offset
// that keeps them clear of the patterns for zero and infinity. The processor would read a wrong
// number there, but the order is right. So it can copy, compare and negate them, and zero,
// infinity and NaN mean what they always do. All else goes through this module.
#pragma once

#include <stdint.h>
#include <string.h>

typedef double Packed;

#define PACKED_MAX 0x1.fffffffffffffp1017

static inline uint64_t bits_of_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_of_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// A constant, from its 56 bits and the power of two of the first.
#define PACKED_OF(bits, power) double_of_bits((bits) + ((127ULL + (power)) << 55) + (1ULL << 52))

// What is too small becomes 0, and what is too large infinite, here and in the operators.
Packed packed_from(double value);
Packed packed_from_long(long double value);
// The first drops the last three bits. A long double has room for them all.
double packed_cut(Packed value);
long double packed_value(Packed value);

Packed packed_sum(Packed left, Packed right);
Packed packed_difference(Packed left, Packed right);
Packed packed_product(Packed left, Packed right);
// A division by zero is infinite, with the dividend's sign.
Packed packed_quotient(Packed left, Packed right);
Packed packed_floor(Packed value);
// What follows the point of value * factor + added, in units of 2^-64. None of them is negative,
// and the last is below 1.
uint64_t packed_fraction(double value, Packed factor, Packed added);
// Multiplies by a power of ten, or divides by one, from a table that ends at 10^38.
Packed packed_scale(Packed value, int power);
