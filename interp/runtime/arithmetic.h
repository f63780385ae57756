// What numbers do at their limits. Both engines take the plain cases themselves and come here for
// the rest.
#pragma once

#include <float.h>
#include <math.h>

#include "number/microsoft.h"
#include "runtime/runtime.h"

static inline float single_limit(const Dialect *dialect) {
    return dialect->microsoft_floats ? (float)MICROSOFT_SINGLE_MAX : FLT_MAX;
}

static inline double double_limit(const Dialect *dialect) {
    return dialect->microsoft_floats ? MICROSOFT_DOUBLE_MAX : DBL_MAX;
}

void report_overflow(Runtime *runtime);

float single_in_range(Runtime *runtime, double value);
double double_in_range(Runtime *runtime, double value);
float single_quotient(Runtime *runtime, float dividend, float divisor);
double double_quotient(Runtime *runtime, double dividend, double divisor);
// These two raise nothing. Where they are out of range, or not a number, power_in_range follows.
float single_power(float base, float exponent);
double double_power(double base, double exponent);
double power_in_range(Runtime *runtime, double base, double power, double limit);
int64_t quotient(Runtime *runtime, int64_t dividend, int64_t divisor);
int64_t remainder_of(Runtime *runtime, int64_t dividend, int64_t divisor);
int32_t narrowed(Runtime *runtime, int32_t value);
// Rounds an address or the like, which may be given with or without a sign.
int32_t any_16_bits(Runtime *runtime, float value);
int64_t cut_to_wide(Runtime *runtime, double value);
double square_root(Runtime *runtime, double value);

// A half goes away from zero. What lies far beyond 16 bits gives some other such number.
static inline int32_t rounded(double value) {
    return fabs(value) < 0x1p30 ? (int32_t)(value + copysign(0x1.fffffffffffffp-2, value))
                                : INT32_MAX;
}

// floorf is a call on processors without SSE4.1.
static inline float single_floor(float value) {
    if (!(fabsf(value) < 0x1p23F))
        return value;
    int32_t cut = (int32_t)value;
    return (float)(cut - ((float)cut > value));
}
