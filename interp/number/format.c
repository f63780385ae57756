#include "number/format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "number/decimal.h"
#include "number/microsoft.h"

static const char digit_pairs[] = "00010203040506070809101112131415161718192021222324"
                                  "25262728293031323334353637383940414243444546474849"
                                  "50515253545556575859606162636465666768697071727374"
                                  "75767778798081828384858687888990919293949596979899";

static inline void put_pair(char *text, uint32_t pair) {
    memcpy(text, digit_pairs + 2 * pair, 2);
}

static inline int put_four_digits(char *text, uint32_t value) {
    put_pair(text, value / 100);
    put_pair(text + 2, value % 100);
    return 4;
}

static inline int put_up_to_two_digits(char *text, uint32_t value) {
    int skipped = value < 10;
    memcpy(text, digit_pairs + 2 * value + skipped, 2);
    return 2 - skipped;
}

static inline int put_up_to_four_digits(char *text, uint32_t value) {
    if (value < 100)
        return put_up_to_two_digits(text, value);
    int length = put_up_to_two_digits(text, value / 100);
    put_pair(text + length, value % 100);
    return length + 2;
}

static inline int put_up_to_eight_digits(char *text, uint32_t value) {
    if (value < 10000)
        return put_up_to_four_digits(text, value);
    int length = put_up_to_four_digits(text, value / 10000);
    return length + put_four_digits(text + length, value % 10000);
}

static int put_digits(char *text, uint64_t value) {
    if (value < 100000000)
        return put_up_to_eight_digits(text, (uint32_t)value);
    uint32_t last_eight = value % 100000000;
    int length = put_digits(text, value / 100000000);
    length += put_four_digits(text + length, last_eight / 10000);
    return length + put_four_digits(text + length, last_eight % 10000);
}

int number_format_whole(char *text, int64_t value) {
    if ((uint64_t)value < 100000000)
        return put_up_to_eight_digits(text, (uint32_t)value);
    if (value > 0)
        return put_digits(text, (uint64_t)value);
    *text = '-';
    return 1 + put_digits(text + 1, -(uint64_t)value);
}

int number_format_exponent(char *text, int exponent, Type type) {
    text[0] = type == TYPE_DOUBLE ? 'D' : 'E';
    text[1] = exponent < 0 ? '-' : '+';
    put_pair(text + 2, (uint32_t)abs(exponent) % 100);
    return 4;
}

// Puts a point behind the first `before` digits, with zeros between if the digits do not reach it.
static int place_point(char *text, int length, int before) {
    if (before >= length) {
        memset(text + length, '0', (size_t)(before - length));
        return before;
    }
    int point = before > 0 ? before : 0, zeros = point - before;
    memmove(text + point + 1 + zeros, text + point, (size_t)(length - point));
    text[point] = '.';
    memset(text + point + 1, '0', (size_t)zeros);
    return length + 1 + zeros;
}

// A number has an exponent only when it would otherwise take more digits than its type has.
static int format_magnitude(char *text, double magnitude, Type type) {
    int room = digits_of(type);
    Decimal decimal = decimal_of(magnitude, type);
    int length = put_digits(text, decimal.digits);
    int before = length + decimal.exponent;
    while (text[length - 1] == '0')
        length--;
    if (before <= room && length - before <= room)
        return place_point(text, length, before);
    length = place_point(text, length, 1);
    return length + number_format_exponent(text + length, before - 1, type);
}

int number_format(char *text, double value, Type type) {
    double magnitude = fabs(value);
    if (is_integer(type) ||
        (magnitude < (type == TYPE_DOUBLE ? 1e16 : 1e7) && value == (double)(int64_t)value))
        return number_format_whole(text, (int64_t)value);
    if (magnitude < MICROSOFT_SMALLEST)
        return number_format_whole(text, 0);
    int sign_length = value < 0;
    *text = '-';
    return sign_length +
           format_magnitude(text + sign_length, fmin(magnitude, MICROSOFT_DOUBLE_MAX), type);
}

int number_format_listed(char *text, double value, Type type) {
    int length = number_format(text, value, type);
    text[length] = '\0';
    if (is_float(type) && !strpbrk(text, type == TYPE_SINGLE ? ".E" : "D"))
        text[length++] = type == TYPE_SINGLE ? '!' : '#';
    text[length] = '\0';
    return length;
}
