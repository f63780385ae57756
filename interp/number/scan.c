#include "number/scan.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "number/microsoft.h"

enum { INTEGER_MAX = 32767, SINGLE_LIMIT = 10000000, POWER_LIMIT = 38, EXPONENT_LIMIT = 100000 };

typedef struct {
    const char *text;
    int length;
    int end;  // of what has been taken
    int next; // the place of the character last looked at
} Scanner;

static bool is_digit(int character) {
    return character >= '0' && character <= '9';
}

static int character_at(const Scanner *scanner, int place) {
    return place < scanner->length ? toupper((unsigned char)scanner->text[place]) : 0;
}

// The next character that is not blank, in upper case.
static int look(Scanner *scanner) {
    for (scanner->next = scanner->end;; scanner->next++) {
        int character = character_at(scanner, scanner->next);
        if (character != ' ' && character != '\t' && character != '\n')
            return character;
    }
}

static int take(Scanner *scanner) {
    scanner->end = scanner->next + 1;
    return character_at(scanner, scanner->next);
}

static bool accept(Scanner *scanner, int character) {
    return look(scanner) == character && take(scanner);
}

// sign = ["+" | "-"]
static int scan_sign(Scanner *scanner) {
    if (accept(scanner, '-'))
        return -1;
    accept(scanner, '+');
    return 1;
}

// based = "&" ("H" {hexadecimal digit} | ["O"] {octal digit}), after the "&"
static int64_t scan_based_digits(Scanner *scanner) {
    int base = accept(scanner, 'H') ? 16 : 8;
    int64_t value = 0;
    if (base == 8)
        accept(scanner, 'O');
    for (;;) {
        int character = look(scanner);
        int digit = is_digit(character)   ? character - '0'
                    : isxdigit(character) ? character - 'A' + 10
                                          : base;
        if (digit >= base || (base == 16 && scanner->next > scanner->end))
            break;
        take(scanner);
        if (value <= UINT32_MAX)
            value = value * base + digit;
    }
    return value;
}

static ParsedNumber scan_based(Scanner *scanner) {
    int64_t value = scan_based_digits(scanner);
    bool overflow = value > UINT16_MAX;
    return (ParsedNumber){overflow ? INTEGER_MAX : (int16_t)value, TYPE_INTEGER, 0, overflow};
}

// The value is whole * 10^exponent.
typedef struct {
    Packed whole;
    int exponent;
    bool has_point, overflow;
} Digits;

static Packed held(Digits *digits, Packed value, Packed largest) {
    digits->overflow |= value > largest;
    return fmin(value, largest);
}

// digits = {digit} ["." {digit}]
static Digits scan_digits(Scanner *scanner) {
    Digits digits = {0};
    for (;;) {
        if (!digits.has_point && accept(scanner, '.'))
            digits.has_point = true;
        if (!is_digit(look(scanner)))
            return digits;
        int digit = take(scanner) - '0';
        Packed tens = held(&digits, packed_product(digits.whole, packed_from(10)), PACKED_MAX);
        digits.whole = packed_sum(tens, packed_from(digit));
        digits.exponent -= digits.has_point;
    }
}

// exponent = sign {digit}, after the letter
static int scan_exponent(Scanner *scanner) {
    int sign = scan_sign(scanner), exponent = 0;
    while (is_digit(look(scanner))) {
        int digit = take(scanner) - '0';
        if (exponent < EXPONENT_LIMIT)
            exponent = exponent * 10 + digit;
    }
    return sign * exponent;
}

// The E of ELSE and EQV starts no exponent.
static bool accept_exponent_letter(Scanner *scanner) {
    if (look(scanner) != 'E')
        return false;
    int following = character_at(scanner, scanner->next + 1);
    return following != 'L' && following != 'Q' && take(scanner);
}

static Packed to_single(Digits *digits, Packed value) {
    return held(digits, packed_from(microsoft_single(packed_cut(value))),
                packed_from(MICROSOFT_SINGLE_MAX));
}

// Even a single is scaled as a double.
static ParsedNumber scaled(Digits digits, Type type) {
    Packed value = digits.exponent < -2 * POWER_LIMIT ? 0 : digits.whole;
    if (value != 0 && digits.exponent < -POWER_LIMIT)
        value = packed_scale(packed_scale(value, digits.exponent + POWER_LIMIT), -POWER_LIMIT);
    else if (value != 0)
        value = digits.exponent > POWER_LIMIT ? INFINITY : packed_scale(value, digits.exponent);
    value = held(&digits, value, PACKED_MAX);
    if (type == TYPE_SINGLE)
        value = to_single(&digits, value);
    return (ParsedNumber){packed_value(value), type, 0, digits.overflow};
}

// decimal = digits [("E" | "D") exponent | "!" | "#" | "%"]
static ParsedNumber scan_decimal(Scanner *scanner, bool all_digits) {
    int start = scanner->end;
    Digits digits = scan_digits(scanner);
    if (scanner->end == start)
        return (ParsedNumber){.type = TYPE_INTEGER};
    Type type = digits.whole >= packed_from(SINGLE_LIMIT) || all_digits ? TYPE_DOUBLE : TYPE_SINGLE;
    if (accept(scanner, 'D')) {
        type = TYPE_DOUBLE;
        digits.exponent += scan_exponent(scanner);
    } else if (accept_exponent_letter(scanner)) {
        digits.exponent += scan_exponent(scanner);
    } else if (accept(scanner, '!')) {
        type = TYPE_SINGLE;
        digits.whole = to_single(&digits, digits.whole);
    } else if (accept(scanner, '#')) {
        type = TYPE_DOUBLE;
    } else {
        accept(scanner, '%');
        if (!digits.has_point && digits.whole <= packed_from(INTEGER_MAX))
            type = TYPE_INTEGER;
    }
    return scaled(digits, type);
}

// The original takes these bytes for the codes of numbers in a tokenised line, and loses its own.
static bool at_number_code(Scanner *scanner) {
    int code = look(scanner);
    return code == 0x1c || code == 0x1d || code == 0x1f;
}

// number = sign (based | decimal)
static ParsedNumber scan_number(const char *text, int length, bool all_digits) {
    Scanner scanner = {.text = text, .length = length};
    int sign = scan_sign(&scanner);
    ParsedNumber number =
        accept(&scanner, '&') ? scan_based(&scanner) : scan_decimal(&scanner, all_digits);
    if (at_number_code(&scanner))
        number.value = 0;
    if (number.value != 0)
        number.value *= sign;
    if (number.type == TYPE_INTEGER && number.value > INTEGER_MAX)
        number.type = TYPE_SINGLE;
    number.length = scanner.end;
    return number;
}

ParsedNumber number_parse(const char *text, int length) {
    return scan_number(text, length, false);
}

ParsedNumber number_parse_for(const char *text, int length, Type variable) {
    ParsedNumber number = scan_number(text, length, variable == TYPE_DOUBLE);
    if (variable != TYPE_DOUBLE) {
        double single = microsoft_single(packed_cut(packed_from_long(number.value)));
        number.value = copysign(fmin(fabs(single), MICROSOFT_SINGLE_MAX), single);
    }
    return number;
}

static ParsedNumber scan_based_long(Scanner *scanner) {
    int64_t value = scan_based_digits(scanner);
    if (accept(scanner, '&') || value > UINT16_MAX)
        return (ParsedNumber){(int32_t)value, TYPE_INT64, 0, value > UINT32_MAX};
    accept(scanner, '%');
    return (ParsedNumber){(int16_t)value, TYPE_INTEGER, 0, false};
}

// The digits are gathered without their point and blanks, for strtod.
static ParsedNumber scan_ieee(Scanner *scanner) {
    enum { KEPT = 60, SINGLE_DIGITS = 7 };
    char text[KEPT + 16] = "0";
    int start = scanner->end, kept = 1, count = 0, exponent = 0;
    bool has_point = false;
    for (;; count++) {
        has_point = has_point || accept(scanner, '.');
        if (!is_digit(look(scanner)))
            break;
        text[kept] = (char)take(scanner);
        exponent += (kept == KEPT) - has_point;
        kept += kept < KEPT && (kept > 1 || text[kept] != '0');
    }
    if (scanner->end == start)
        return (ParsedNumber){.type = TYPE_INTEGER};
    bool is_double = accept(scanner, 'D');
    bool has_exponent = is_double || accept_exponent_letter(scanner);
    snprintf(text + kept, sizeof text - kept, "e%d",
             exponent + (has_exponent ? scan_exponent(scanner) : 0));
    // An exponent without digits spoils the number: VAL("5 eggs") is 0.
    double value =
        has_exponent && !is_digit(scanner->text[scanner->end - 1]) ? 0 : strtod(text, NULL);
    Type type = has_point || has_exponent
                    ? is_double || count > SINGLE_DIGITS ? TYPE_DOUBLE : TYPE_SINGLE
                : value <= INTEGER_MAX ? TYPE_INTEGER
                : value <= INT32_MAX   ? TYPE_INT64
                                       : TYPE_DOUBLE;
    if (accept(scanner, '&'))
        type = TYPE_INT64;
    else if (type_of_sigil((char)look(scanner)) && look(scanner) != '$')
        type = type_of_sigil((char)take(scanner));
    return (ParsedNumber){fmin(value, DBL_MAX), type, 0, isinf(value)};
}

ParsedNumber number_parse_ieee(const char *text, int length) {
    Scanner scanner = {.text = text, .length = length};
    int sign = scan_sign(&scanner);
    ParsedNumber number = accept(&scanner, '&') ? scan_based_long(&scanner) : scan_ieee(&scanner);
    number.value = number.value * sign + 0;
    number.length = scanner.end;
    return number;
}
