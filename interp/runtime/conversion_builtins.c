// Built-ins that turn numbers into strings and back.
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "number/decimal.h"
#include "number/scan.h"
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
    ParsedNumber number = number_parse_for(string->text, string->length, TYPE_DOUBLE);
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

BUILTIN(mki) {
    string_set(runtime, result->string,
               (char[]){(char)args[0].integer, (char)(args[0].integer >> 8)}, 2);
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

BUILTIN(cvi) {
    const unsigned char *bytes = first_bytes(runtime, args[0].string, 2);
    result->integer = (int16_t)(bytes[0] | bytes[1] << 8);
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
    {KEYWORD_STR, FAMILY_BOTH, "s:i", str_integer},
    {KEYWORD_STR, FAMILY_IBASIC, "s:l", str_wide},
    {KEYWORD_STR, FAMILY_IBASIC, "s:u", str_unsigned},
    {KEYWORD_STR, FAMILY_GW, "s:f", str_single},
    {KEYWORD_STR, FAMILY_GW, "s:d", str_double},
    {KEYWORD_VAL, FAMILY_GW, "d:s", val_double},
    {KEYWORD_VAL, FAMILY_IBASIC, "d:s", val_ibasic},
    {KEYWORD_HEX, FAMILY_GW, "s:f", hex},
    {KEYWORD_HEX, FAMILY_IBASIC, "s:l", hex_wide},
    {KEYWORD_HEX, FAMILY_IBASIC, "s:i", hex_integer},
    {KEYWORD_OCT, FAMILY_GW, "s:f", oct},
    {KEYWORD_MKI, FAMILY_GW, "s:i", mki},
    {KEYWORD_MKS, FAMILY_GW, "s:f", mks},
    {KEYWORD_MKD, FAMILY_GW, "s:d", mkd},
    {KEYWORD_CVI, FAMILY_GW, "i:s", cvi},
    {KEYWORD_CVS, FAMILY_GW, "f:s", cvs},
    {KEYWORD_CVD, FAMILY_GW, "d:s", cvd},
    {0},
};
