// Built-ins that turn numbers into strings and back.
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "number/decimal.h"
#include "runtime/arithmetic.h"
#include "runtime/builtins.h"
#include "runtime/string.h"

BUILTIN(str_integer) {
    string_set_whole(runtime, result->string, args[0].integer, SIGN_OR_BLANK);
}

BUILTIN(str_wide) {
    string_set_whole(runtime, result->string, args[0].wide, SIGN_OR_BLANK);
}

BUILTIN(str_single) {
    string_set_single(runtime, result->string, args[0].single, SIGN_OR_BLANK);
}

BUILTIN(str_double) {
    string_set_float(runtime, result->string, double_number(runtime, args[0].real), SIGN_OR_BLANK);
}

PRINTF_LIKE(3, 4)
static void set_formatted(Runtime *runtime, String *string, const char *format, ...) {
    char text[DBL_MAX_10_EXP * 2];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    string_set(runtime, string, text, length);
}

BUILTIN(str_unsigned) {
    set_formatted(runtime, result->string, " %" PRIu64, (uint64_t)args[0].wide);
}

BUILTIN(str_decimals) {
    double value = args[0].real;
    if (fabs(value) < 0x1p63 && value == (double)(int64_t)value)
        string_set_whole(runtime, result->string, (int64_t)value, SIGN_OR_BLANK);
    else
        set_formatted(runtime, result->string, "% .*f",
                      value == floor(value) ? 0 : runtime->decimals, value);
}

// Searches take numbers apart into short runs of digits, so those come first.
static inline bool read_plain_digits(const String *string, int64_t *value) {
    int at = string->length && *string->text == ' ';
    if (string->length - at > DBL_DIG)
        return false;
    for (*value = 0; at < string->length; at++) {
        unsigned digit = (unsigned char)string->text[at] - '0';
        if (digit > 9)
            return false;
        *value = *value * 10 + digit;
    }
    return true;
}

BUILTIN(val_double) {
    const String *string = args[0].string;
    int64_t whole;
    if (read_plain_digits(string, &whole)) {
        result->real = double_held(runtime, (double)whole);
        return;
    }
    ParsedNumber number = number_read(runtime, string->text, string->length, TYPE_DOUBLE);
    if (number.overflow)
        report_overflow(runtime);
    result->real = double_read(runtime, number.value);
}

BUILTIN(val_ibasic) {
    const String *string = args[0].string;
    char text[DBL_MAX_10_EXP * 2];
    int64_t whole;
    if (read_plain_digits(string, &whole)) {
        result->real = (double)whole;
        return;
    }
    // strtod would also read INF, NAN and hexadecimal.
    int length = 0;
    for (; length < string->length && length + 1 < (int)sizeof text &&
           strchr(" \t+-.0123456789eE", string->text[length]);
         length++)
        text[length] = string->text[length];
    text[length] = '\0';
    result->real = double_in_range(runtime, strtod(text, NULL));
}

BUILTIN(hex) {
    set_formatted(runtime, result->string, "%X", (uint16_t)any_16_bits(runtime, args[0].single));
}

BUILTIN(oct) {
    set_formatted(runtime, result->string, "%o", (uint16_t)any_16_bits(runtime, args[0].single));
}

BUILTIN(hex_integer) {
    set_formatted(runtime, result->string, "%" PRIX32, (uint32_t)args[0].integer);
}

BUILTIN(hex_wide) {
    set_formatted(runtime, result->string, "%" PRIX64, (uint64_t)args[0].wide);
}

BUILTIN(hex_short) {
    set_formatted(runtime, result->string, "%X", (uint16_t)args[0].integer);
}

BUILTIN(oct_short) {
    set_formatted(runtime, result->string, "%o", (uint16_t)args[0].integer);
}

BUILTIN(hex_long) {
    set_formatted(runtime, result->string, "%" PRIX32, (uint32_t)args[0].wide);
}

BUILTIN(oct_long) {
    set_formatted(runtime, result->string, "%" PRIo32, (uint32_t)args[0].wide);
}

// The lowest byte comes first.
static void set_bytes(Runtime *runtime, String *string, uint64_t bits, int count) {
    char *bytes = string_prepare(runtime, string, count);
    for (int i = 0; i < count; i++)
        bytes[i] = (char)(bits >> 8 * i);
}

BUILTIN(mki) {
    set_bytes(runtime, result->string, (uint32_t)args[0].integer, 2);
}

BUILTIN(mkl) {
    set_bytes(runtime, result->string, (uint64_t)args[0].wide, 4);
}

BUILTIN(mks_ieee) {
    set_bytes(runtime, result->string, (uint32_t)(Value){.single = args[0].single + 0.0F}.integer,
              4);
}

BUILTIN(mkd_ieee) {
    set_bytes(runtime, result->string, bits_of_double(args[0].real + 0.0), 8);
}

static void set_microsoft_bytes(Runtime *runtime, String *string, double value, int count) {
    if (fabs(value) > MICROSOFT_DOUBLE_MAX)
        runtime_raise(runtime, ERROR_OVERFLOW, "Microsoft's format ends at 1.7E+38");
    microsoft_encode((unsigned char *)string_prepare(runtime, string, count), count, value + 0.0);
}

BUILTIN(mksmbf) {
    set_microsoft_bytes(runtime, result->string, args[0].single, 4);
}

BUILTIN(mkdmbf) {
    set_microsoft_bytes(runtime, result->string, args[0].real, 8);
}

// The processor gives a zero a sign where Microsoft did not, so there it never shows.
BUILTIN(mks) {
    float single = has_microsoft_operators(runtime) ? args[0].single : args[0].single + 0.0F;
    microsoft_encode((unsigned char *)string_prepare(runtime, result->string, 4), 4,
                     widened(single));
}

BUILTIN(mkd) {
    double real = args[0].real;
    microsoft_encode((unsigned char *)string_prepare(runtime, result->string, 8), 8,
                     has_microsoft_operators(runtime) ? packed_value(real)
                                                      : decimal_widen(real + 0.0));
}

static const unsigned char *first_bytes(Runtime *runtime, const String *string, int count) {
    if (string->length < count)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the string needs %d characters, but has %d",
                      count, string->length);
    return (const unsigned char *)string->text;
}

static uint64_t first_bits(Runtime *runtime, const String *string, int count) {
    const unsigned char *bytes = first_bytes(runtime, string, count);
    uint64_t bits = 0;
    while (count--)
        bits = bits << 8 | bytes[count];
    return bits;
}

BUILTIN(cvi) {
    result->integer = (int16_t)first_bits(runtime, args[0].string, 2);
}

BUILTIN(cvl) {
    result->wide = (int32_t)first_bits(runtime, args[0].string, 4);
}

BUILTIN(cvs_ieee) {
    Value value = {.integer = (int32_t)first_bits(runtime, args[0].string, 4)};
    result->single = single_in_range(runtime, value.single);
}

BUILTIN(cvd_ieee) {
    result->real = double_in_range(runtime, double_of_bits(first_bits(runtime, args[0].string, 8)));
}

BUILTIN(cvs) {
    result->single = (float)microsoft_decode(first_bytes(runtime, args[0].string, 4), 4);
}

BUILTIN(cvd) {
    result->real =
        double_read(runtime, microsoft_decode(first_bytes(runtime, args[0].string, 8), 8));
}

const Builtin conversion_builtins[] = {
    {KEYWORD_STR, FAMILY_IBASIC, "s:d", str_decimals},
    {KEYWORD_STR, FAMILY_QBASIC, "s:l", str_wide},
    {KEYWORD_STR, FAMILY_SHARED, "s:i", str_integer},
    {KEYWORD_STR, FAMILY_IBASIC, "s:l", str_wide},
    {KEYWORD_STR, FAMILY_IBASIC, "s:u", str_unsigned},
    {KEYWORD_STR, FAMILY_GW, "s:f", str_single},
    {KEYWORD_STR, FAMILY_GW, "s:d", str_double},
    {KEYWORD_VAL, FAMILY_GW, "d:s", val_double},
    {KEYWORD_VAL, FAMILY_IBASIC, "d:s", val_ibasic},
    {KEYWORD_HEX, FAMILY_GW, "s:f", hex},
    {KEYWORD_HEX, FAMILY_IBASIC, "s:l", hex_wide},
    {KEYWORD_HEX, FAMILY_IBASIC, "s:i", hex_integer},
    {KEYWORD_HEX, FAMILY_QBASIC, "s:l", hex_long},
    {KEYWORD_HEX, FAMILY_QBASIC, "s:i", hex_short},
    {KEYWORD_OCT, FAMILY_GW, "s:f", oct},
    {KEYWORD_OCT, FAMILY_QBASIC, "s:l", oct_long},
    {KEYWORD_OCT, FAMILY_QBASIC, "s:i", oct_short},
    {KEYWORD_MKL, FAMILY_QBASIC, "s:l", mkl},
    {KEYWORD_CVL, FAMILY_QBASIC, "l:s", cvl},
    {KEYWORD_MKSMBF, FAMILY_QBASIC, "s:f", mksmbf},
    {KEYWORD_MKDMBF, FAMILY_QBASIC, "s:d", mkdmbf},
    {KEYWORD_CVSMBF, FAMILY_QBASIC, "f:s", cvs},
    {KEYWORD_CVDMBF, FAMILY_QBASIC, "d:s", cvd},
    {KEYWORD_MKI, FAMILY_GW, "s:i", mki},
    {KEYWORD_MKS, FAMILY_GW, "s:f", mks},
    {KEYWORD_MKS, FAMILY_QBASIC, "s:f", mks_ieee},
    {KEYWORD_MKD, FAMILY_GW, "s:d", mkd},
    {KEYWORD_MKD, FAMILY_QBASIC, "s:d", mkd_ieee},
    {KEYWORD_CVI, FAMILY_GW, "i:s", cvi},
    {KEYWORD_CVS, FAMILY_GW, "f:s", cvs},
    {KEYWORD_CVS, FAMILY_QBASIC, "f:s", cvs_ieee},
    {KEYWORD_CVD, FAMILY_GW, "d:s", cvd},
    {KEYWORD_CVD, FAMILY_QBASIC, "d:s", cvd_ieee},
    {0},
};
