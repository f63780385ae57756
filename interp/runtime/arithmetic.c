#include "runtime/arithmetic.h"

#include "number/functions.h"

double double_read(const Runtime *runtime, long double number) {
    return has_microsoft_operators(runtime) ? packed_from_long(number) : decimal_narrow(number);
}

ParsedNumber number_read(const Runtime *runtime, const char *text, int length, Type variable) {
    if (!runtime->dialect->exact_digits)
        return number_parse_for(text, length, variable);
    ParsedNumber number = number_parse_ieee(text, length);
    if (is_integer(variable))
        number.value = rintl(number.value);
    number.overflow |= variable == TYPE_SINGLE ? isinf((float)number.value)
                       : variable == TYPE_INT64
                           ? number.value < INT32_MIN || number.value > INT32_MAX
                           : false;
    return number;
}

// Without ON ERROR, GW-BASIC only prints the error's name and goes on with the largest number.
static void report_soft_error(Runtime *runtime, ErrorCode error) {
    if (runtime->error_handler >= 0 || !runtime->dialect->soft_errors)
        runtime_raise(runtime, error, NULL);
    runtime->platform->print(runtime, error_wording(error), true);
}

void report_overflow(Runtime *runtime) {
    report_soft_error(runtime, ERROR_OVERFLOW);
}

static double held_to(Runtime *runtime, double value, double limit, ErrorCode error) {
    if (fabs(value) <= limit)
        return value;
    report_soft_error(runtime, error);
    return value < 0 ? -limit : limit;
}

float single_near_limit(Runtime *runtime, float value) {
    float single = has_microsoft_operators(runtime) ? single_or_zero(value) : value;
    return (float)held_to(runtime, single, single_limit(runtime->dialect), ERROR_OVERFLOW);
}

double double_in_range(Runtime *runtime, double value) {
    return held_to(runtime, value, held_double_limit(runtime), ERROR_OVERFLOW);
}

static ErrorCode quotient_error(const Runtime *runtime, double dividend, double divisor) {
    return divisor || (!dividend && runtime->dialect->zeros_fail_apart) ? ERROR_OVERFLOW
                                                                        : ERROR_DIVISION_BY_ZERO;
}

// The sign of a zero divisor must not show: native code keeps whole singles as integers.
float single_quotient(Runtime *runtime, float dividend, float divisor) {
    return (float)held_to(runtime, dividend / (divisor ? divisor : 0.0F),
                          single_limit(runtime->dialect),
                          quotient_error(runtime, dividend, divisor));
}

double double_quotient(Runtime *runtime, double dividend, double divisor) {
    double value = has_microsoft_operators(runtime) ? packed_quotient(dividend + 0.0, divisor)
                                                    : dividend / (divisor ? divisor : 0.0);
    return held_to(runtime, value, held_double_limit(runtime),
                   quotient_error(runtime, dividend, divisor));
}

// A square is a product, as where the compiler sees the exponent.
float single_power(const Runtime *runtime, float base, float exponent) {
    bool overflow = false;
    if (exponent == 2)
        return single_product(has_microsoft_operators(runtime), base, base);
    if (base < 0 && exponent != single_floor(exponent))
        return NAN;
    if (!has_microsoft_functions(runtime))
        return (float)pow((double)base, (double)exponent);
    float power = (float)microsoft_power(base, exponent, &overflow);
    return overflow ? copysignf(INFINITY, power) : single_or_zero(power);
}

// Microsoft's goes on after a step has overflowed, so 10^-39 is 1 over the largest number.
float single_power_in_range(Runtime *runtime, float base, float exponent) {
    bool overflow = false;
    double power = single_power(runtime, base, exponent);
    power = power_in_range(runtime, base, power, single_limit(runtime->dialect));
    return (float)(base && has_microsoft_functions(runtime)
                       ? microsoft_power(base, exponent, &overflow)
                       : power);
}

double double_power(double base, double exponent) {
    return exponent == 2 ? base * base : pow(base, exponent);
}

double power_in_range(Runtime *runtime, double base, double power, double limit) {
    if (isnan(power))
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "a negative number has no fractional power");
    if (!base && runtime->dialect->zeros_fail_apart)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "0 has no negative power");
    return base ? held_to(runtime, power, limit, ERROR_OVERFLOW)
                : held_to(runtime, INFINITY, limit, ERROR_DIVISION_BY_ZERO);
}

int64_t quotient(Runtime *runtime, int64_t dividend, int64_t divisor) {
    if (divisor)
        return divisor == -1 ? (int64_t)(0 - (uint64_t)dividend) : dividend / divisor;
    report_soft_error(runtime, ERROR_DIVISION_BY_ZERO);
    return dividend < 0 ? -INT16_MAX : INT16_MAX;
}

int64_t remainder_of(Runtime *runtime, int64_t dividend, int64_t divisor) {
    return !divisor ? quotient(runtime, dividend, 0) : divisor == -1 ? 0 : dividend % divisor;
}

int32_t narrowed(Runtime *runtime, int32_t value) {
    if (value != (int16_t)value)
        runtime_raise(runtime, ERROR_OVERFLOW, "an integer runs from -32768 to 32767");
    return value;
}

int32_t any_16_bits(Runtime *runtime, float value) {
    int32_t whole = rounded(value);
    if (whole < INT16_MIN || whole > UINT16_MAX)
        runtime_raise(runtime, ERROR_OVERFLOW, "the number must be from -32768 to 65535");
    return whole;
}

// Numbers up to 2^64 wrap, for the sake of UINT64.
int64_t cut_to_wide(Runtime *runtime, double value) {
    if (!(value >= -0x1p63 && value < 0x1p64))
        runtime_raise(runtime, ERROR_OVERFLOW, "the number is too large for an integer");
    return value < 0x1p63 ? (int64_t)value : (int64_t)(uint64_t)value;
}

double square_root(Runtime *runtime, double value) {
    if (value < 0)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "a negative number has no square root");
    return sqrt(value);
}
