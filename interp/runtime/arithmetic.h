// The two arithmetics, and what numbers do at their limits. Both engines take the plain cases
// themselves and come here for the rest.
//
// Under Microsoft's arithmetic, the `real` of a Value is a Packed. A built-in reads and writes it
// through the functions here.
#pragma once

#include <float.h>
#include <math.h>

#include "number/decimal.h"
#include "number/doubts.h"
#include "number/scan.h"
#include "runtime/runtime.h"

static inline bool has_microsoft_operators(const Runtime *runtime) {
    return runtime->dialect->microsoft_floats &&
           runtime->options.arithmetic == ARITHMETIC_MICROSOFT;
}

static inline bool has_microsoft_functions(const Runtime *runtime) {
    return runtime->dialect->microsoft_floats && runtime->options.arithmetic != ARITHMETIC_IEEE;
}

// A number as a Value holds it, and back again, less any bits that a C double lacks.
static inline double double_held(const Runtime *runtime, double number) {
    return has_microsoft_operators(runtime) ? packed_from(number) : number;
}

static inline double double_meant(const Runtime *runtime, double real) {
    return has_microsoft_operators(runtime) ? packed_cut(real) : real;
}

// The same for a number that was read from text or from bytes.
double double_read(const Runtime *runtime, long double number);

// An item of DATA or INPUT, or VAL's string, as the dialect reads it for a variable of this type.
ParsedNumber number_read(const Runtime *runtime, const char *text, int length, Type variable);

static inline Number whole_number(const Runtime *runtime, int64_t whole) {
    return (Number){(double)whole, TYPE_INTEGER, false, runtime->dialect->exact_digits};
}

static inline Number single_number(const Runtime *runtime, float single) {
    bool is_exact = runtime->dialect->exact_digits;
    return (Number){is_exact ? single : widened(single), TYPE_SINGLE, false, is_exact};
}

static inline Number double_number(const Runtime *runtime, double real) {
    return (Number){real, TYPE_DOUBLE, has_microsoft_operators(runtime),
                    runtime->dialect->exact_digits};
}

// Declares three built-ins, name_integer, name_single and name_double, from one function that takes
// the runtime and a Number.
#define BUILTINS_OF_NUMBER(name, function)                         \
    BUILTIN(name##_integer) {                                      \
        function(runtime, whole_number(runtime, args[0].integer)); \
    }                                                              \
    BUILTIN(name##_single) {                                       \
        function(runtime, single_number(runtime, args[0].single)); \
    }                                                              \
    BUILTIN(name##_double) {                                       \
        function(runtime, double_number(runtime, args[0].real));   \
    }

// Microsoft's singles end at 2^-128, and a zero that is worked out has no sign.
static inline float single_or_zero(float value) {
    return fabsf(value) < (float)MICROSOFT_SMALLEST ? 0 : value;
}

// These are not held to the upper limit. The processor's result serves unless it is tiny or in
// doubt; see number/doubts.h.
static inline float single_sum(bool is_microsoft, float left, float right) {
    float sum = left + right;
    if (!is_microsoft)
        return sum;
    bool is_exact = sum == (double)left + right;
    if (fabsf(sum) >= LEAST_SURE_SUM && (is_exact || !doubts_sum(left, right)))
        return sum;
    return single_or_zero(is_exact ? sum : (float)microsoft_unrounded_sum(left, right));
}

static inline float single_product(bool is_microsoft, float left, float right) {
    float product = left * right;
    if (!is_microsoft || (fabsf(product) >= LEAST_SURE_SUM && !doubts_product(left, right)))
        return product;
    return single_or_zero((float)microsoft_guarded((double)left * right));
}

static inline float single_ratio(bool is_microsoft, float left, float right) {
    return is_microsoft ? single_or_zero(left / right) : left / right;
}

static inline Packed packed_floor_quotient(Packed left, Packed right) {
    Packed ratio = packed_quotient(left, right);
    return isfinite(ratio) ? packed_floor(ratio) : ratio;
}

static inline Packed packed_of_single(float value) {
    return packed_from(widened(value));
}

static inline float single_of_packed(Packed value) {
    return single_or_zero((float)microsoft_single(packed_cut(value)));
}

static inline float single_limit(const Dialect *dialect) {
    return dialect->microsoft_floats ? (float)MICROSOFT_SINGLE_MAX : FLT_MAX;
}

static inline double double_limit(const Dialect *dialect) {
    return dialect->microsoft_floats ? MICROSOFT_DOUBLE_MAX : DBL_MAX;
}

// That limit as a Value holds it.
static inline double held_double_limit(const Runtime *runtime) {
    return has_microsoft_operators(runtime) ? PACKED_MAX : double_limit(runtime->dialect);
}

void report_overflow(Runtime *runtime);

float single_near_limit(Runtime *runtime, float value);

static inline float single_in_range(Runtime *runtime, double value) {
    float single = (float)value, size = fabsf(single);
    return size >= FLT_MIN && size <= (float)MICROSOFT_SINGLE_MAX
               ? single
               : single_near_limit(runtime, single);
}

double double_in_range(Runtime *runtime, double value);
float single_quotient(Runtime *runtime, float dividend, float divisor);
double double_quotient(Runtime *runtime, double dividend, double divisor);
// These raise nothing. Where they are out of range, or not a number, one of the next two follows.
float single_power(const Runtime *runtime, float base, float exponent);
double double_power(double base, double exponent);
float single_power_in_range(Runtime *runtime, float base, float exponent);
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
