// Mathematical functions and random numbers. GW-BASIC's work in single precision, the others' in
// double.
#include <math.h>
#include <stdlib.h>

#include "number/functions.h"
#include "runtime/arithmetic.h"
#include "runtime/builtins.h"

static double logarithm_argument(Runtime *runtime, double value) {
    if (value <= 0)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "only a positive number has a logarithm");
    return value;
}

static double sine_argument(Runtime *runtime, double value) {
    if (fabs(value) > 1)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the argument must be from -1 to 1");
    return value;
}

// Each defines a built-in from an expression in x.
#define SINGLE_FUNCTION(name, expression)                      \
    BUILTIN(name##_single) {                                   \
        double x = widened(args[0].single);                    \
        result->single = single_in_range(runtime, expression); \
    }
#define DOUBLE_FUNCTION(name, expression)                    \
    BUILTIN(name##_double) {                                 \
        double x = args[0].real;                             \
        result->real = double_in_range(runtime, expression); \
    }
#define APPROXIMATED(name, argument)                                                        \
    BUILTIN(name##_single) {                                                                \
        float x = args[0].single;                                                           \
        if (has_microsoft_functions(runtime))                                               \
            result->single = single_in_range(runtime, microsoft_##name(widened(argument))); \
        else                                                                                \
            result->single = single_in_range(runtime, name##f(argument));                   \
    }

static double whole_below(const Runtime *runtime, double real) {
    return has_microsoft_operators(runtime) ? packed_floor(real) : floor(real);
}

SINGLE_FUNCTION(abs, fabs(x))
SINGLE_FUNCTION(floor, floor(x))
SINGLE_FUNCTION(fix, trunc(x))
SINGLE_FUNCTION(sqrt, square_root(runtime, x))
APPROXIMATED(exp, x)
APPROXIMATED(log, (float)logarithm_argument(runtime, x))
APPROXIMATED(sin, x)
APPROXIMATED(cos, x)
APPROXIMATED(tan, x)
APPROXIMATED(atan, x)
DOUBLE_FUNCTION(abs, fabs(x))
DOUBLE_FUNCTION(floor, whole_below(runtime, x))
DOUBLE_FUNCTION(fix, x < 0 ? 0 - whole_below(runtime, -x) : whole_below(runtime, x))
DOUBLE_FUNCTION(sqrt, square_root(runtime, x))
DOUBLE_FUNCTION(exp, exp(x))
DOUBLE_FUNCTION(log, log(logarithm_argument(runtime, x)))
DOUBLE_FUNCTION(sin, sin(x))
DOUBLE_FUNCTION(cos, cos(x))
DOUBLE_FUNCTION(tan, tan(x))
DOUBLE_FUNCTION(atan, atan(x))
DOUBLE_FUNCTION(ceil, ceil(x))
DOUBLE_FUNCTION(log10, log10(logarithm_argument(runtime, x)))
DOUBLE_FUNCTION(asin, asin(sine_argument(runtime, x)))
DOUBLE_FUNCTION(acos, acos(sine_argument(runtime, x)))
DOUBLE_FUNCTION(sinh, sinh(x))
DOUBLE_FUNCTION(cosh, cosh(x))
DOUBLE_FUNCTION(tanh, tanh(x))

BUILTIN(same_integer) {
    result->integer = args[0].integer;
}

BUILTIN(same_single) {
    result->single = args[0].single;
}

BUILTIN(same_double) {
    result->real = args[0].real;
}

BUILTIN(negate_single) {
    result->single = -args[0].single;
}

BUILTIN(negate_double) {
    result->real = -args[0].real;
}

BUILTIN(same_wide) {
    result->wide = args[0].wide;
}

// The original lets a string through ABS and INT.
BUILTIN(same_string) {
    result->string->text = args[0].string->text;
    result->string->length = args[0].string->length;
}

BUILTIN(abs_integer) {
    result->integer = (int32_t)llabs(args[0].integer);
}

BUILTIN(abs_short) {
    result->integer = narrowed(runtime, abs(args[0].integer));
}

BUILTIN(abs_wide) {
    result->wide = args[0].wide < 0 ? quotient(runtime, args[0].wide, -1) : args[0].wide;
}

BUILTIN(floor_wide) {
    result->wide = cut_to_wide(runtime, floor(args[0].real));
}

BUILTIN(sign) {
    result->integer = (args[0].real > 0) - (args[0].real < 0);
}

// UINT64 is rare, so what differs from INT64 has no opcodes.
BUILTIN(unsigned_to_double) {
    result->real = (double)(uint64_t)args[0].wide;
}

BUILTIN(unsigned_remainder) {
    uint64_t divisor = args[1].wide;
    result->wide = divisor ? (int64_t)((uint64_t)args[0].wide % divisor) : quotient(runtime, 0, 0);
}

enum { SEED_MASK = 0xffffff };

static float next_random(Runtime *runtime) {
    RandomGenerator generator = runtime->dialect->generator;
    runtime->random_seed = (runtime->random_seed * generator.factor + generator.addend) & SEED_MASK;
    return (float)runtime->random_seed / (SEED_MASK + 1);
}

// A negative argument starts a sequence from its mantissa, and 0 repeats the last number.
BUILTIN(rnd) {
    float choice = args[0].single;
    int exponent = 0;
    runtime->used_rnd_or_clock = true;
    if (choice < 0)
        runtime->random_seed = (uint32_t)(frexpf(-choice, &exponent) * (SEED_MASK + 1));
    result->single =
        choice == 0 ? (float)runtime->random_seed / (SEED_MASK + 1) : next_random(runtime);
}

// In QBasic, a negative argument's exponent is added to its mantissa.
BUILTIN(rnd_ieee) {
    uint32_t bits = (uint32_t)args[0].integer;
    if (args[0].single < 0)
        runtime->random_seed = (bits + (bits >> 24)) & SEED_MASK;
    rnd(runtime, result, &(Value){.single = fabsf(args[0].single)});
}

// IBasic has no RANDOMIZE, so its first number takes a seed from the clock.
BUILTIN(rnd_up_to) {
    if (!runtime->seeded)
        runtime->random_seed =
            (uint32_t)(runtime->platform->read_clock(runtime) * 1000) & SEED_MASK;
    runtime->seeded = runtime->used_rnd_or_clock = true;
    double low = isnan(args[1].real) ? 0 : args[0].real, high = args[!isnan(args[1].real)].real;
    result->real = double_in_range(runtime, low + next_random(runtime) * (high - low));
}

static void reseed(Runtime *runtime, unsigned bits) {
    runtime->random_seed = (runtime->random_seed & 0xff) | (bits & 0xffff) << 8;
}

BUILTIN(randomize_ieee) {
    uint64_t bits = bits_of_double(args[0].real + 0.0);
    reseed(runtime, (unsigned)(bits >> 32 ^ bits >> 48));
}

// A float gives the two halves of its top four bytes, folded. In a recording of version 1, the
// whole number that VAL gave counted as an integer.
static void reseed_from(Runtime *runtime, Number seed) {
    bool is_double = seed.type == TYPE_DOUBLE;
    bool is_short = seed.type == TYPE_INTEGER ||
                    (is_double && runtime->options.arithmetic == ARITHMETIC_MIXED &&
                     fabs(seed.value) <= INT16_MAX && seed.value == floor(seed.value));
    unsigned char bytes[8], *top = is_double ? bytes + 4 : bytes;
    microsoft_encode(bytes, is_double ? 8 : 4, number_value(seed) + 0);
    reseed(runtime, is_short ? (unsigned)(int)seed.value
                             : (unsigned)((top[0] ^ top[2]) | (top[1] ^ top[3]) << 8));
    next_random(runtime);
}

BUILTINS_OF_NUMBER(randomize, reseed_from)

const Builtin math_builtins[] = {
    {KEYWORD_ABS, FAMILY_SHARED, "d:d", abs_double},
    {KEYWORD_ABS, FAMILY_SHARED, "f:f", abs_single},
    {KEYWORD_ABS, FAMILY_IBASIC, "i:i", abs_integer},
    {KEYWORD_ABS, FAMILY_IBASIC, "l:l", abs_wide},
    {KEYWORD_ABS, FAMILY_GW, "v:s", same_string},
    {KEYWORD_ABS, FAMILY_QBASIC, "d:d", abs_double},
    {KEYWORD_ABS, FAMILY_QBASIC, "f:f", abs_single},
    {KEYWORD_ABS, FAMILY_QBASIC, "i:i", abs_short},
    {KEYWORD_ABS, FAMILY_QBASIC, "l:l", abs_wide},
    {KEYWORD_INT, FAMILY_GW, "f:f", floor_single},
    {KEYWORD_INT, FAMILY_GW, "d:d", floor_double},
    {KEYWORD_INT, FAMILY_IBASIC, "l:d", floor_wide},
    {KEYWORD_INT, FAMILY_IBASIC, "l:l", same_wide},
    {KEYWORD_INT, FAMILY_SHARED, "i:i", same_integer},
    {KEYWORD_INT, FAMILY_GW, "v:s", same_string},
    {KEYWORD_INT, FAMILY_QBASIC, "d:d", floor_double},
    {KEYWORD_INT, FAMILY_QBASIC, "f:f", floor_single},
    {KEYWORD_INT, FAMILY_QBASIC, "i:i", same_integer},
    {KEYWORD_INT, FAMILY_QBASIC, "l:l", same_wide},
    {KEYWORD_FIX, FAMILY_GW, "f:f", fix_single},
    {KEYWORD_FIX, FAMILY_GW, "d:d", fix_double},
    {KEYWORD_FIX, FAMILY_GW, "i:i", same_integer},
    {KEYWORD_FIX, FAMILY_QBASIC, "d:d", fix_double},
    {KEYWORD_FIX, FAMILY_QBASIC, "f:f", fix_single},
    {KEYWORD_FIX, FAMILY_QBASIC, "i:i", same_integer},
    {KEYWORD_FIX, FAMILY_QBASIC, "l:l", same_wide},
    {KEYWORD_CLNG, FAMILY_QBASIC, "l:l", same_wide},
    {KEYWORD_CINT, FAMILY_GW, "i:i", same_integer},
    {KEYWORD_CSNG, FAMILY_QBASIC, "d:d", same_double},
    {KEYWORD_CSNG, FAMILY_GW, "f:f", same_single},
    {KEYWORD_CDBL, FAMILY_GW, "d:d", same_double},
    {KEYWORD_SGN, FAMILY_SHARED, "i:d", sign},
    {KEYWORD_FLOOR, FAMILY_IBASIC, "d:d", floor_double},
    {KEYWORD_CEIL, FAMILY_IBASIC, "d:d", ceil_double},
    {KEYWORD_SQR, FAMILY_GW, "f:f", sqrt_single},
    {KEYWORD_SQR, FAMILY_QBASIC, "d:d", sqrt_double},
    {KEYWORD_SQRT, FAMILY_IBASIC, "d:d", sqrt_double},
    {KEYWORD_EXP, FAMILY_GW, "f:f", exp_single},
    {KEYWORD_EXP, FAMILY_IBASIC | FAMILY_QBASIC, "d:d", exp_double},
    {KEYWORD_LOG, FAMILY_GW, "f:f", log_single},
    {KEYWORD_LOG, FAMILY_IBASIC | FAMILY_QBASIC, "d:d", log_double},
    {KEYWORD_LOG10, FAMILY_IBASIC, "d:d", log10_double},
    {KEYWORD_SIN, FAMILY_GW, "f:f", sin_single},
    {KEYWORD_SIN, FAMILY_IBASIC | FAMILY_QBASIC, "d:d", sin_double},
    {KEYWORD_COS, FAMILY_GW, "f:f", cos_single},
    {KEYWORD_COS, FAMILY_IBASIC | FAMILY_QBASIC, "d:d", cos_double},
    {KEYWORD_TAN, FAMILY_GW, "f:f", tan_single},
    {KEYWORD_TAN, FAMILY_IBASIC | FAMILY_QBASIC, "d:d", tan_double},
    {KEYWORD_ATN, FAMILY_GW, "f:f", atan_single},
    {KEYWORD_ATN, FAMILY_QBASIC, "d:d", atan_double},
    {KEYWORD_ATAN, FAMILY_IBASIC, "d:d", atan_double},
    {KEYWORD_ASIN, FAMILY_IBASIC, "d:d", asin_double},
    {KEYWORD_ACOS, FAMILY_IBASIC, "d:d", acos_double},
    {KEYWORD_SINH, FAMILY_IBASIC, "d:d", sinh_double},
    {KEYWORD_COSH, FAMILY_IBASIC, "d:d", cosh_double},
    {KEYWORD_TANH, FAMILY_IBASIC, "d:d", tanh_double},
    {KEYWORD_RND, FAMILY_GW, "f:f?", rnd},
    {KEYWORD_RND, FAMILY_QBASIC, "f:f?", rnd_ieee},
    {KEYWORD_RND, FAMILY_IBASIC, "d:dd?", rnd_up_to},
    {KEYWORD_RANDOMIZE, FAMILY_GW, ":i", randomize_integer},
    {KEYWORD_RANDOMIZE, FAMILY_GW, ":f", randomize_single},
    {KEYWORD_RANDOMIZE, FAMILY_GW, ":d", randomize_double},
    {KEYWORD_RANDOMIZE, FAMILY_QBASIC, ":d", randomize_ieee},
    {HIDDEN_NEGATE, FAMILY_GW, "f:f", negate_single},
    {HIDDEN_NEGATE, FAMILY_GW, "d:d", negate_double},
    {HIDDEN_UNSIGNED_DOUBLE, FAMILY_IBASIC, "d:u", unsigned_to_double},
    {HIDDEN_UNSIGNED_REMAINDER, FAMILY_IBASIC, "u:uu", unsigned_remainder},
    {0},
};
