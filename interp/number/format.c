#include "number/format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "number/decimal.h"

#define TRIPLE(n) (('0' + (n) / 100) | ('0' + (n) / 10 % 10) << 8 | ('0' + (n) % 10) << 16)
#define FIVE(n) TRIPLE(n), TRIPLE((n) + 1), TRIPLE((n) + 2), TRIPLE((n) + 3), TRIPLE((n) + 4)
#define TWENTY(n) FIVE(n), FIVE((n) + 5), FIVE((n) + 10), FIVE((n) + 15)
#define HUNDRED(n) TWENTY(n), TWENTY((n) + 20), TWENTY((n) + 40), TWENTY((n) + 60), TWENTY((n) + 80)
const uint32_t digit_triples[] = {HUNDRED(0),   HUNDRED(100), HUNDRED(200), HUNDRED(300),
                                  HUNDRED(400), HUNDRED(500), HUNDRED(600), HUNDRED(700),
                                  HUNDRED(800), HUNDRED(900)};

// Compilers make this one store, from which the processor can serve any later read at once.
static inline int put_packed(char *text, uint64_t packed, int length) {
    const char bytes[] = {(char)packed,         (char)(packed >> 8),  (char)(packed >> 16),
                          (char)(packed >> 24), (char)(packed >> 32), (char)(packed >> 40),
                          (char)(packed >> 48), (char)(packed >> 56)};
    memcpy(text, bytes, sizeof bytes);
    return length;
}

static inline uint64_t six_digits(uint32_t value) {
    return digit_triples[value / 1000] | (uint64_t)digit_triples[value % 1000] << 24;
}

static inline int put_up_to_six_digits(char *text, uint32_t value) {
    if (value < 1000) {
        int zeros = (value < 100) + (value < 10);
        return put_packed(text, digit_triples[value] >> 8 * zeros, 3 - zeros);
    }
    int zeros = (value < 100000) + (value < 10000);
    return put_packed(text, six_digits(value) >> 8 * zeros, 6 - zeros);
}

static int put_digits(char *text, uint64_t value) {
    if (value < 1000000)
        return put_up_to_six_digits(text, (uint32_t)value);
    int length = put_digits(text, value / 1000000);
    return length + put_packed(text + length, six_digits(value % 1000000), 6);
}

int number_format_whole(char *text, int64_t value) {
    if ((uint64_t)value < 1000000)
        return put_up_to_six_digits(text, (uint32_t)value);
    if (value > 0)
        return put_digits(text, (uint64_t)value);
    *text = '-';
    return 1 + put_digits(text + 1, -(uint64_t)value);
}

int number_format_exponent(char *text, int exponent, Type type, int places) {
    places = abs(exponent) > 99 ? 3 : places;
    text[0] = type == TYPE_DOUBLE ? 'D' : 'E';
    text[1] = exponent < 0 ? '-' : '+';
    for (int i = places, rest = abs(exponent); i; i--, rest /= 10)
        text[1 + i] = (char)('0' + rest % 10);
    return 2 + places;
}

// Puts a point after the first `before` digits, with zeros between if the digits do not reach it.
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
static int format_magnitude(char *text, Number number) {
    int room = digits_of(number.type);
    Decimal decimal = decimal_of(number);
    int length = put_digits(text, decimal.digits);
    int before = length + decimal.exponent;
    while (text[length - 1] == '0')
        length--;
    if (before <= room && length - before <= room)
        return place_point(text, length, before);
    length = place_point(text, length, 1);
    return length + number_format_exponent(text + length, before - 1, number.type, 2);
}

int number_format(char *text, Number number) {
    double value = number.is_packed ? packed_cut(number.value) : number.value;
    bool is_whole = fabs(value) < (number.type == TYPE_DOUBLE ? 1e15 : 1e7) &&
                    value == (double)(int64_t)value &&
                    (!number.is_packed || packed_from(value) == number.value);
    if (is_integer(number.type) || is_whole || number_is_zero(number))
        return number_format_whole(text, (int64_t)value);
    int sign_length = value < 0;
    *text = '-';
    return sign_length + format_magnitude(text + sign_length, number);
}

int number_format_listed(char *text, long double value, Type type) {
    int length = number_format(text, (Number){packed_from_long(value), type, true, false});
    text[length] = '\0';
    if (is_float(type) && !strpbrk(text, type == TYPE_SINGLE ? ".E" : "D"))
        text[length++] = type == TYPE_SINGLE ? '!' : '#';
    text[length] = '\0';
    return length;
}
