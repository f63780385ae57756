#include "number/scan.h"

#include <ctype.h>
#include <math.h>

#include "number/decimal.h"
#include "number/microsoft.h"

enum { INTEGER_MAX = 32767, SINGLE_LIMIT = 10000000, EXPONENT_LIMIT = 100000 };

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
static ParsedNumber scan_based(Scanner *scanner) {
    int base = accept(scanner, 'H') ? 16 : 8, value = 0;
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
        if (value <= UINT16_MAX)
            value = value * base + digit;
    }
    bool overflow = value > UINT16_MAX;
    return (ParsedNumber){overflow ? INTEGER_MAX : (int16_t)value, TYPE_INTEGER, 0, overflow};
}

// digits = {digit} ["." {digit}]
static Decimal scan_digits(Scanner *scanner, bool *has_point) {
    Decimal decimal = {0};
    for (;;) {
        if (!*has_point && accept(scanner, '.'))
            *has_point = true;
        if (!is_digit(look(scanner)))
            return decimal;
        int digit = take(scanner) - '0';
        if (decimal.digits < UINT64_MAX / 10)
            decimal.digits = decimal.digits * 10 + (uint64_t)digit;
        else
            decimal.exponent++;
        decimal.exponent -= *has_point;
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

static ParsedNumber within_range(Decimal decimal, Type type) {
    double value = type == TYPE_SINGLE ? microsoft_single((double)decimal_value(decimal))
                                       : decimal_to_double(decimal);
    double largest = type == TYPE_SINGLE ? MICROSOFT_SINGLE_MAX : MICROSOFT_DOUBLE_MAX;
    return (ParsedNumber){value < MICROSOFT_SMALLEST ? 0 : fmin(value, largest), type, 0,
                          value > largest};
}

// Zeros at the end of a fraction do not make a number a double.
static Decimal without_last_zeros(Decimal decimal) {
    for (; decimal.digits >= SINGLE_LIMIT && decimal.exponent < 0 && decimal.digits % 10 == 0;
         decimal.exponent++)
        decimal.digits /= 10;
    return decimal;
}

// decimal = digits [("E" | "D") exponent | "!" | "#" | "%"]
static ParsedNumber scan_decimal(Scanner *scanner, bool all_digits) {
    bool is_float = false;
    int start = scanner->end;
    Decimal decimal = without_last_zeros(scan_digits(scanner, &is_float));
    if (scanner->end == start)
        return (ParsedNumber){.type = TYPE_INTEGER};
    Type type = decimal.digits >= SINGLE_LIMIT || all_digits ? TYPE_DOUBLE : TYPE_SINGLE;
    if (accept(scanner, 'D')) {
        type = TYPE_DOUBLE;
        decimal.exponent += scan_exponent(scanner);
    } else if (accept_exponent_letter(scanner)) {
        decimal.exponent += scan_exponent(scanner);
    } else if (look(scanner) == '!' || look(scanner) == '#') {
        type = type_of_sigil((char)take(scanner));
    } else {
        accept(scanner, '%');
        if (!is_float && decimal.digits <= INTEGER_MAX)
            type = TYPE_INTEGER;
    }
    return within_range(decimal, type);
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
    if (variable != TYPE_DOUBLE && fabs(number.value) > MICROSOFT_SINGLE_MAX)
        number.value = copysign(MICROSOFT_SINGLE_MAX, number.value);
    return number;
}
