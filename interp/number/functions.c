#include "number/functions.h"

#include <math.h>

#include "base/memory.h"
#include "number/doubts.h"

// The coefficients and the steps are those of Microsoft's published source, after Hart's tables.
#define HALF_PI 1.57079637F
#define SIXTH_OF_PI 0.52359879F
#define TAN_OF_15_DEGREES 0.267949164F
#define ROOT_OF_3 1.73205078F
#define LOG2_OF_E 1.44269502F
#define LOG_OF_2 0.693147182F
#define TURNS_IN_RADIAN PACKED_OF(0xa2f9836e4e440b, -3)
#define QUARTER PACKED_OF(1ULL << 55, -2)
#define QUARTER_TURN (1ULL << 62)

static const float sine_terms[] = {39.7109184F, -76.5749893F, 81.6022339F, -41.3416786F,
                                   6.28318548F};
static const float arc_terms[] = {-0.128133327F, 0.199357271F, -0.333324224F, 1};
static const float power_terms[] = {
    0.000207455771F, 0.00127100572F, 0.00965065137F, 0.055496566F, 0.240227133F, 0.693147182F, 1};
static const float log_dividend[] = {4.8114748F, 6.10585213F, -8.86266041F, -2.05466676F};
static const float log_divisor[] = {1, 6.42784214F, 4.54517078F, 0.353553414F};

#define POLYNOMIAL(terms, x) polynomial(terms, COUNT_OF(terms), (float)(x))
#define ODD_POLYNOMIAL(terms, x) microsoft_product(x, POLYNOMIAL(terms, microsoft_product(x, x)))

// Not for a product that is tiny, unless a sum then swamps it.
static inline float times(float left, float right) {
    return doubts_product(left, right) ? (float)microsoft_product(left, right) : left * right;
}

static inline float polynomial(const float *terms, int count, float x) {
    float sum = terms[0];
#pragma GCC unroll 6
    for (int i = 1; i < count; i++) {
        sum = times(sum, x);
        sum = doubts_sum(sum, terms[i]) ? (float)microsoft_sum(sum, terms[i]) : sum + terms[i];
    }
    return sum;
}

// The angle is reduced in a double, which may have no bits left for a part of a turn.
// The part is in units of 2^-64. Setting its last bit makes a half round upwards.
static double sine_of_turn(uint64_t part) {
    uint64_t rest = part % QUARTER_TURN;
    rest = part & QUARTER_TURN ? QUARTER_TURN - rest : rest;
    float x = (float)(int64_t)(rest | (rest >= 1U << 25)) * 0x1p-64F;
    float sine = times(x, x < 0x1p-13F ? 4 * HALF_PI : POLYNOMIAL(sine_terms, times(x, x)));
    return part < 2 * QUARTER_TURN ? sine : -sine;
}

double microsoft_sin(double x) {
    return fabs(x) < 0x1p-10
               ? x
               : copysign(1, x) * sine_of_turn(packed_fraction(fabs(x), TURNS_IN_RADIAN, 0));
}

double microsoft_cos(double x) {
    return sine_of_turn(packed_fraction(fabs(x), TURNS_IN_RADIAN, QUARTER));
}

double microsoft_tan(double x) {
    return microsoft_quotient(microsoft_sin(x), microsoft_cos(x));
}

static double small_arc(double x) {
    if (x < TAN_OF_15_DEGREES)
        return ODD_POLYNOMIAL(arc_terms, x);
    x = microsoft_quotient(microsoft_sum(microsoft_product(x, ROOT_OF_3), -1),
                           microsoft_sum(x, ROOT_OF_3));
    return microsoft_sum(ODD_POLYNOMIAL(arc_terms, x), SIXTH_OF_PI);
}

double microsoft_atan(double x) {
    double size = fabs(x);
    return copysign(size < 1 ? small_arc(size)
                             : microsoft_sum(HALF_PI, -small_arc(microsoft_quotient(1, size))),
                    x);
}

double microsoft_exp(double x) {
    double power = microsoft_product(x, LOG2_OF_E), whole = floor(power);
    if (fabs(power) >= 128)
        return power < 0 ? 0 : INFINITY;
    if (fabs(power) < 0x1p-25)
        return 1;
    return ldexp(POLYNOMIAL(power_terms, microsoft_sum(power, -whole)), (int)whole);
}

double microsoft_log(double x) {
    if (x == 1)
        return 0;
    int exponent = 0;
    double fraction = frexp(x, &exponent);
    double rest =
        microsoft_quotient(POLYNOMIAL(log_dividend, fraction), POLYNOMIAL(log_divisor, fraction));
    return microsoft_product(microsoft_sum(rest, exponent), LOG_OF_2);
}

static double held(double value, bool *overflow) {
    if (fabs(value) <= MICROSOFT_SINGLE_MAX)
        return fabs(value) < MICROSOFT_SMALLEST ? 0 * value : value;
    *overflow = true;
    return copysign(MICROSOFT_SINGLE_MAX, value);
}

static double by_squaring(double base, int exponent, bool *overflow) {
    for (double product = 1;; base = held(microsoft_product(base, base), overflow)) {
        if (exponent & 1)
            product = held(microsoft_product(product, base), overflow);
        if (!(exponent >>= 1))
            return product;
    }
}

double microsoft_power(double base, double exponent, bool *overflow) {
    if (exponent < 0)
        return held(microsoft_quotient(1, microsoft_power(base, -exponent, overflow)), overflow);
    if (exponent < 32768 && exponent == (int)exponent)
        return by_squaring(base, (int)exponent, overflow);
    if (base == 0)
        return 0;
    double logarithm = held(microsoft_product(exponent, microsoft_log(fabs(base))), overflow);
    double size = held(microsoft_exp(logarithm), overflow);
    return base < 0 && fmod(exponent, 2) == 1 ? -size : size;
}
