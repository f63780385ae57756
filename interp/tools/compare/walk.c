#include "tools/compare/walk.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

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

// Whether a place lies in a row of digits so long that it is text, which a page may break anywhere.
static bool figure_is_endless(Text text, int at) {
    return count_digits(text, at, 1) + count_digits(text, at - 1, -1) >= LONGEST_FIGURE;
}

// The end of the number that starts here, or the same place if none does.
// figure = (digits ["." digits] | "." digits) [("E" | "D") sign digit digits]
static int figure_end(Text text, int at) {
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
    int finest = MIN(a.last_place, b.last_place);
    long double unit = powl(10, MIN(place, finest));
    return fabsl(a.value - b.value) < units * powl(10, place) - unit / 2;
}

// Whether two machines could have printed these for the same result. Unless `digits` is 0, it says
// in how many digits fractions must agree.
static bool figures_are_close(Text a, Text b, int digits) {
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

// Blanks at the end of a line cannot be seen, so they never count.
static bool gaps_look_alike(Text a, Text b) {
    return text_count(a, '\n') == text_count(b, '\n') &&
           text_equals(text_part(a, text_line_start(a, a.length), a.length),
                       text_part(b, text_line_start(b, b.length), b.length));
}

// Moves both places after one number or one byte, if those agree.
static bool pass_unit(Walk *walk, int *run_at, int *page_at) {
    int run_end = figure_end(walk->run, *run_at), page_end = figure_end(walk->page, *page_at);
    Text ours = text_part(walk->run, *run_at, run_end);
    Text theirs = text_part(walk->page, *page_at, page_end);
    bool is_same = text_equals(ours, theirs);
    if (!is_same && ours.length && theirs.length &&
        (figure_is_endless(walk->run, *run_at) || figure_is_endless(walk->page, *page_at)))
        ours.length = 0;
    if (ours.length && theirs.length &&
        (is_same ||
         (!walk->rules->exact && figures_are_close(ours, theirs, walk->rules->digits)))) {
        walk->close_fractions += !is_same;
        *run_at = run_end;
        *page_at = page_end;
        return true;
    }
    // A point before digits may be a full stop that has lost its blank.
    int byte = rules_byte(walk->rules, walk->run, (*run_at)++);
    return byte == rules_byte(walk->rules, walk->page, (*page_at)++) &&
           (byte == '.' || !ours.length);
}

bool walk_step(Walk *walk) {
    int run_at = text_skip_blanks(walk->run, walk->run_at);
    int page_at = text_skip_blanks(walk->page, walk->page_at);
    Text run_gap = text_part(walk->run, walk->run_at, run_at);
    Text page_gap = text_part(walk->page, walk->page_at, page_at);
    if (run_at == walk->run.length || page_at == walk->page.length ||
        (walk->rules->exact && !gaps_look_alike(run_gap, page_gap)) ||
        !pass_unit(walk, &run_at, &page_at))
        return false;
    if (walk->words && (run_gap.length || page_gap.length)) {
        int breaks = (text_count(run_gap, '\n') > 0) + (text_count(page_gap, '\n') > 0);
        walk->kept_breaks += breaks == 2;
        walk->lost_breaks += breaks == 1;
    }
    walk->words += !walk->words || run_gap.length;
    walk->run_at = run_at;
    walk->page_at = page_at;
    return true;
}

bool walk_faces_omission(const Walk *walk) {
    if (!walk->rules->skips ||
        !(text_is_blank(walk->run, walk->run_at - 1) || text_is_blank(walk->run, walk->run_at)))
        return false;
    Text page = walk->page;
    int start = text_skip_blanks(page, walk->page_at), end = start, dots = 0;
    for (; end < page.length && end - start < LONGEST_FIGURE && strchr(". []()", page.bytes[end]);
         end++)
        dots += page.bytes[end] == '.';
    return dots >= 3 && end < walk->body_end && page.bytes[end] == '\n' &&
           text_trim_end(page, start) <= text_line_start(page, start);
}

// Returns whether there is another try to make. Texts that repeat themselves could make the tries
// quadratic, so they have a limit.
static bool return_to_omission(Walk *walk) {
    enum { RETRACING_LIMIT = 1 << 25 };
    Omission *omission = &walk->omission;
    if (!omission->page_at || walk_used_up_run(walk) || walk->page_at >= walk->body_end ||
        walk->retraced > RETRACING_LIMIT)
        return false;
    if (walk->page_at >= omission->page_at && walk->page_at > omission->best_page_at) {
        omission->best_run_at = walk->run_at;
        omission->best_page_at = walk->page_at;
    }
    walk->retraced += MAX(walk->page_at - omission->page_at, 0);
    walk->run_at = text_skip_blanks(walk->run, omission->run_at);
    walk->page_at = omission->page_at;
    walk->words = omission->words + (omission->words > 0); // a step counts only words after a gap
    walk->close_fractions = omission->close_fractions;
    omission->run_at = text_next_word(walk->run, walk->run_at);
    return true;
}

// The dots are first tried as text, since the program may print them itself.
void walk_on(Walk *walk) {
    do {
        if (walk_faces_omission(walk)) {
            int end = text_line_end(walk->page, text_skip_blanks(walk->page, walk->page_at));
            walk->omission = (Omission){text_skip_blanks(walk->page, end), walk->run_at,
                                        walk->words, .close_fractions = walk->close_fractions};
        }
    } while (walk_step(walk) || return_to_omission(walk));
}

void walk_settle(Walk *walk) {
    if (walk->omission.best_page_at && walk->page_at <= walk->omission.best_page_at &&
        walk->page_at < walk->body_end) {
        walk->run_at = walk->omission.best_run_at;
        walk->page_at = walk->omission.best_page_at;
    }
}

bool walk_is_skipping(const Walk *walk) {
    return walk->omission.page_at && walk->page_at == walk->omission.page_at;
}

Walk walk_at(const Walk *texts, int run_at, int page_at) {
    return (Walk){texts->rules, texts->run, texts->page,
                  run_at,       page_at,    .body_end = texts->body_end};
}

Walk walk_from(const Walk *texts, int run_at, int page_at) {
    Walk walk = walk_at(texts, text_skip_blanks(texts->run, run_at),
                        text_skip_blanks(texts->page, page_at));
    walk_on(&walk);
    return walk;
}

bool walk_used_up_run(const Walk *walk) {
    return text_skip_blanks(walk->run, walk->run_at) == walk->run.length;
}
