#include "tools/compare/figures.h"

#include <ctype.h>
#include <math.h>

// Every BASIC printed at least MACHINE_DIGITS, and left off the zeros at the end. A number with
// fewer was rounded by the program, or is exact.
enum { MACHINE_DIGITS = 6, FEWEST_ROUNDED_DIGITS = 3, LONGEST_FIGURE = 40 };

typedef struct {
    long double value;
    int digits;     // significant ones
    int last_place; // the power of ten of the last one
    bool is_whole;
} Figure;

static int digits_end(Text text, int at) {
    for (int limit = at + LONGEST_FIGURE; at < limit && isdigit(text_byte(text, at));)
        at++;
    return at;
}

static int count_digits(Text text, int at, int step) {
    int count = 0;
    for (; count < LONGEST_FIGURE; at += step) {
        at += text_byte(text, at) == '.' ? step : 0;
        if (!isdigit(text_byte(text, at)))
            break;
        count++;
    }
    return count;
}

bool figure_is_endless(Text text, int at) {
    return count_digits(text, at, 1) + count_digits(text, at - 1, -1) >= LONGEST_FIGURE;
}

// figure = (digits ["." digits] | "." digits) [("E" | "D") sign digit digits]
int figure_end(Text text, int at) {
    int end = digits_end(text, at);
    if (text_byte(text, end) == '.' && isdigit(text_byte(text, end + 1)))
        end = digits_end(text, end + 1);
    int letter = toupper(text_byte(text, end)), sign = text_byte(text, end + 1);
    bool has_exponent = end > at && (letter == 'E' || letter == 'D') &&
                        (sign == '+' || sign == '-') && digits_end(text, end + 2) >= end + 4;
    return has_exponent ? digits_end(text, end + 2) : end;
}

static Figure read_figure(Text text) {
    Figure figure = {.is_whole = true};
    int at = 0, exponent = 0;
    for (; at < text.length && !isalpha(text_byte(text, at)); at++) {
        if (text.bytes[at] == '.') {
            figure.is_whole = false;
            continue;
        }
        figure.value = figure.value * 10 + (text.bytes[at] - '0');
        figure.digits += figure.value > 0;
        figure.last_place -= !figure.is_whole;
    }
    for (int i = at + 2; i < text.length && exponent < 100; i++)
        exponent = exponent * 10 + text.bytes[i] - '0';
    figure.last_place += text_byte(text, at + 1) == '-' ? -exponent : exponent;
    figure.is_whole &= at == text.length;
    if (!figure.is_whole)
        figure.value *= powl(10, figure.last_place);
    return figure;
}

static int place_of_digit(Figure figure, int digit) {
    return figure.last_place + figure.digits - digit;
}

// The half absorbs the rounding of our own arithmetic.
static bool lie_within(Figure a, Figure b, double units, int place) {
    int finest = a.last_place < b.last_place ? a.last_place : b.last_place;
    long double unit = powl(10, place < finest ? place : finest);
    return fabsl(a.value - b.value) < units * powl(10, place) - unit / 2;
}

bool figures_are_close(Text a, Text b, int digits) {
    Figure first = read_figure(a), second = read_figure(b);
    Figure coarse = first.last_place > second.last_place ? first : second;
    Figure fine = first.last_place > second.last_place ? second : first;
    if (first.is_whole && second.is_whole)
        return false;
    if (!first.digits || !second.digits)
        return first.digits == second.digits;
    if (digits)
        return lie_within(coarse, fine, 1, place_of_digit(coarse, digits));
    if (coarse.is_whole || fine.is_whole)
        return lie_within(coarse, fine, fine.digits >= MACHINE_DIGITS && !fine.is_whole ? 10 : 1,
                          fine.last_place);
    if (coarse.digits >= MACHINE_DIGITS ||
        (coarse.last_place == fine.last_place && coarse.digits > FEWEST_ROUNDED_DIGITS))
        return lie_within(coarse, fine, 10, coarse.last_place);
    if (coarse.last_place == fine.last_place && coarse.digits == FEWEST_ROUNDED_DIGITS)
        return lie_within(coarse, fine, 2, coarse.last_place);
    return lie_within(coarse, fine, fine.digits > MACHINE_DIGITS ? 1 : 2,
                      place_of_digit(coarse, MACHINE_DIGITS)) ||
           (fine.digits >= MACHINE_DIGITS && lie_within(coarse, fine, 10, fine.last_place));
}
