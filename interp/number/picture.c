#include "number/picture.h"

#include <math.h>
#include <string.h>

#include "number/decimal.h"
#include "number/format.h"

typedef struct {
    const char *text;
    int length, at;
    bool is_exact;
} Format;

static bool looking_at(const Format *format, const char *wanted) {
    int length = (int)strlen(wanted);
    return length <= format->length - format->at &&
           !memcmp(format->text + format->at, wanted, (size_t)length);
}

static bool accept(Format *format, const char *wanted) {
    bool found = looking_at(format, wanted);
    format->at += found ? (int)strlen(wanted) : 0;
    return found;
}

// string = "!" | "&" | "\" {" "} "\"
static Picture scan_string_field(Format *format) {
    if (accept(format, "&"))
        return (Picture){.kind = PICTURE_STRING};
    int start = format->at;
    if (accept(format, "\\")) {
        while (accept(format, " "))
            continue;
        if (!accept(format, "\\"))
            return (Picture){.kind = PICTURE_NONE};
    } else if (!accept(format, "!")) {
        return (Picture){.kind = PICTURE_NONE};
    }
    return (Picture){.kind = PICTURE_STRING, .width = format->at - start};
}

// number = ["+"] ["**" | "**$" | "$$"] {"#" | ","} ["." {"#"}] ["^^^^" ["^"]] ["+" | "-"]
static Picture scan_number_field(Format *format) {
    int start = format->at;
    Picture picture = {.kind = PICTURE_NUMBER, .leading_plus = accept(format, "+")};
    picture.stars = accept(format, "**");
    picture.dollar = accept(format, picture.stars ? "$" : "$$");
    if (!picture.stars && !picture.dollar && !looking_at(format, "#") && !looking_at(format, ".#"))
        return (Picture){.kind = PICTURE_NONE};
    for (; looking_at(format, "#") || looking_at(format, ","); format->at++)
        picture.commas |= looking_at(format, ",");
    picture.width = format->at - start;
    picture.point = accept(format, ".");
    while (picture.point && accept(format, "#"))
        picture.decimals++;
    picture.exponent = accept(format, "^^^^") ? 2 + (format->is_exact && accept(format, "^")) : 0;
    if (!picture.leading_plus && (looking_at(format, "+") || looking_at(format, "-")))
        picture.trailing_sign = format->text[format->at++];
    return picture;
}

Picture picture_next(const char *format, int length, int *at, bool is_exact, Buffer *literal) {
    while (*at < length) {
        Format rest = {format, length, *at, is_exact};
        Picture picture = scan_string_field(&rest);
        if (picture.kind == PICTURE_NONE) {
            rest.at = *at;
            picture = scan_number_field(&rest);
        }
        if (picture.kind != PICTURE_NONE) {
            picture.start = *at;
            *at = rest.at;
            return picture;
        }
        *at += format[*at] == '_' && *at + 1 < length;
        buffer_add_byte(literal, format[(*at)++]);
    }
    return (Picture){.kind = PICTURE_NONE};
}

static void add_repeated(Buffer *text, char character, int count) {
    while (count-- > 0)
        buffer_add_byte(text, character);
}

void picture_add_string(Buffer *text, const Picture *picture, const char *bytes, int length) {
    int shown = picture->width && picture->width < length ? picture->width : length;
    if (shown)
        buffer_add(text, bytes, (size_t)shown);
    add_repeated(text, ' ', picture->width - shown);
}

// A rounded number: its digits, with as many zeros on either side as its field asks for.
typedef struct {
    char digits[NUMBER_TEXT_SIZE];
    int length;
    int before; // how many places the point stands after the first digit's start
    int exponent;
    bool is_full; // no digit was dropped, so the original has no zeros in front
} Figures;

// Rounds to a multiple of 10^unit.
static Figures round_to(Number number, int unit) {
    Figures figures = {0};
    int finest = decimal_of(number).exponent;
    unit = MAX(unit, finest);
    uint64_t digits = decimal_round(number, unit);
    if (digits) {
        figures.length = number_format_whole(figures.digits, (int64_t)digits);
        figures.before = figures.length + unit;
        figures.is_full = figures.length >= digits_of(number.type);
    }
    return figures;
}

// The digits fill the field, but for one place that is kept for a sign in front.
static Figures round_with_exponent(const Picture *picture, Number number) {
    int before = picture->width;
    before -= before > 0 && !picture->trailing_sign;
    int size = decimal_of(number).exponent + digits_of(number.type);
    Figures figures = round_to(number, size - before - picture->decimals);
    figures.exponent = (figures.length ? figures.before : size) - before;
    figures.before = before;
    return figures;
}

static void add_figures(Buffer *text, const Figures *figures, int from, int to, bool commas) {
    for (int i = from; i < to; i++) {
        if (commas && i > from && (to - i) % 3 == 0)
            buffer_add_byte(text, ',');
        buffer_add_byte(text, i >= 0 && i < figures->length ? figures->digits[i] : '0');
    }
}

// The sign, the dollar and the digits before the point, filled out to the field's width.
static void add_whole_part(Buffer *text, const Picture *picture, const Figures *figures,
                           bool is_negative, Number number) {
    Type type = number.is_exact ? TYPE_SINGLE : number.type;
    bool commas = picture->commas && !picture->exponent;
    // The original's buffer has room for one character before the digits, and a dollar takes it,
    // unless a zero or a comma stood in front.
    bool is_full =
        type == TYPE_INTEGER && !picture->exponent ? figures->before == 5 : figures->is_full;
    bool loses_sign = !number.is_exact && picture->dollar && is_full &&
                      !(commas && figures->before % 3 == 0) &&
                      (picture->exponent || figures->before >= picture->width);
    const char *sign = loses_sign                               ? ""
                       : is_negative && !picture->trailing_sign ? "-"
                       : picture->leading_plus                  ? "+"
                                                                : "";
    int digits = figures->before > 0 ? figures->before : 0;
    int room = picture->width - (int)strlen(sign) - picture->dollar - digits;
    if (commas && digits)
        room -= (digits - 1) / 3;
    bool needs_zero =
        !picture->decimals && (!picture->exponent || picture->point || type == TYPE_DOUBLE);
    bool takes_zero = room > 0 && (picture->point || (type == TYPE_DOUBLE && !figures->length));
    bool has_zero = !digits && (needs_zero || takes_zero);
    room -= has_zero;
    if (room < 0)
        buffer_add_byte(text, '%');
    add_repeated(text, picture->stars ? '*' : ' ', room);
    buffer_add_string(text, sign);
    add_repeated(text, '$', picture->dollar);
    add_repeated(text, '0', has_zero);
    add_figures(text, figures, 0, digits, commas);
}

static void add_fitted(Buffer *text, const Picture *picture, Number number) {
    Number all_digits = number;
    all_digits.type = number.is_exact ? TYPE_DOUBLE : number.type;
    Figures figures = {0};
    bool is_negative = number.value < 0 && !number_is_zero(number);
    if (!number_is_zero(number))
        figures = picture->exponent ? round_with_exponent(picture, all_digits)
                                    : round_to(all_digits, -picture->decimals);
    add_whole_part(text, picture, &figures, is_negative, number);
    add_repeated(text, '.', picture->point);
    add_figures(text, &figures, figures.before, figures.before + picture->decimals, false);
    char piece[NUMBER_TEXT_SIZE];
    if (picture->exponent)
        buffer_add(text, piece,
                   number_format_exponent(piece, figures.exponent, number.type, picture->exponent));
    if (picture->trailing_sign)
        buffer_add_byte(text, is_negative ? '-' : picture->trailing_sign == '+' ? '+' : ' ');
}

void picture_add_number(Buffer *text, const Picture *picture, Number number) {
    enum { MOST_EXCESS = 5 }; // with the percent sign
    char piece[NUMBER_TEXT_SIZE];
    if (fabsl(number_value(number)) >= 1e16 && !picture->exponent && !number.is_exact) {
        // GW-BASIC has taken the sign off by now, and leaves a blank for it.
        bool keeps_sign = is_ieee_double(number);
        number.value = keeps_sign ? number.value : fabs(number.value);
        buffer_format(text, keeps_sign ? "%%%.*s" : "%% %.*s", number_format(piece, number), piece);
        return;
    }
    size_t start = text->length;
    add_fitted(text, picture, number);
    int room = picture->width + picture->point + picture->decimals + !!picture->trailing_sign;
    if (number.is_exact && !picture->exponent && (int)(text->length - start) > room + MOST_EXCESS) {
        Picture shorter = *picture; // QBasic turns to an exponent where that is shorter
        shorter.exponent = 2;
        buffer_truncate(text, start + 1);
        add_fitted(text, &shorter, number);
    }
}
