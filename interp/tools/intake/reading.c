#include "tools/intake/reading.h"

#include <limits.h>

#include "tools/intake/numbered.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

enum {
    COST_LINE = 5,
    COST_MISTYPED = 70,
    COST_GARBLED = 110,
    COST_WORD_OF_MISTAKE = 12,
    COST_UNREACHABLE = 50,
    COST_LATE_DECLARATION = 70,

    // Where lines have numbers, each one that fits speaks for the reading.
    COST_NUMBERED = -32,
    COST_NUMBERED_MISTYPED = 8,
    COST_NUMBERED_GARBLED = 35,
    COST_BARE_NUMBER = 30,
    COST_ROUND_NUMBER = -14,
    COST_STEP_OF_TEN = -24,
    COST_EVEN_STEP = -14,
    COST_FALLING = 90,
    COST_OUT_OF_ORDER = 52, // the same for a valid line of the file
    COST_TITLE = 10,
    COST_LOST_NUMBER = 75,
    COST_STRAY = 100,
};

void reading_follow_blocks(Reading *reading, LineShape shape, unsigned kinds) {
    if (shape.starts_sub || shape.ends_sub) {
        reading->depth -= MIN(shape.closes, reading->depth), shape.closes = 0;
        reading->cost +=
            COST_UNBALANCED * (reading->depth + (!shape.starts_sub && !reading->in_sub));
        reading->blocks = reading->depth = 0;
        reading->in_sub = !shape.ends_sub;
    }
    for (int i = 0; i < shape.closes; i++) {
        uint8_t open = reading->blocks; // if its kind is not known, any will fit
        bool is_mismatch = open && kinds && !(open & kinds);
        reading->cost += is_mismatch || !reading->depth ? COST_UNBALANCED : 0;
        // If it fits the block around, the inner one has lost its end, which is paid for only once.
        int levels = is_mismatch && reading->blocks >> CHAR_BIT & kinds ? 2 : 1;
        reading->depth = MAX(reading->depth - levels, 0);
        reading->blocks >>= levels * CHAR_BIT;
    }
    for (int i = 0; i < shape.opens; i++, reading->depth++)
        reading->blocks = reading->blocks << CHAR_BIT | kinds;
}

static void follow_statement(const Draft *draft, const Place *start, Reading *reading,
                             const Score *score) {
    Family family = draft->dialect->family;
    bool declares = keyword_has(score->keyword, family, IS_DECLARATION);
    bool is_reached = score->shape.closes || score->shape.starts_sub || score->shape.ends_sub ||
                      KEYWORD_IS_ONE_OF(score->keyword, KEYWORD_LABEL, KEYWORD_END);
    reading->cost += COST_LINE;
    if (score->validity == LINE_MISTYPED)
        reading->cost += COST_MISTYPED + (start->column ? COST_WORD_OF_MISTAKE * score->words : 0);
    if (score->validity == LINE_GARBLED)
        reading->cost += COST_GARBLED + 2 * COST_WORD_OF_MISTAKE * score->words;
    if (!score->has_code)
        return;
    if (reading->stage == AFTER_EXIT && !is_reached)
        reading->cost += COST_UNREACHABLE;
    if (reading->stage == IN_BODY && declares)
        reading->cost += COST_LATE_DECLARATION;
    if (score->keyword == KEYWORD_RETURN && !reading->in_sub && draft->dialect->return_ends_sub)
        reading->cost += COST_UNREACHABLE;
    reading->stage = keyword_has(score->keyword, family, IS_FINAL) || score->shape.ends_sub
                         ? AFTER_EXIT
                     : declares || score->shape.starts_sub || score->shape.closes ? AT_HEAD
                                                                                  : IN_BODY;
}

// A line without a number is a title, a closing remark, or something that does not belong.
static void follow_stray(const Place *start, Reading *reading, const Score *score) {
    bool is_statement = score->validity == LINE_VALID && score->has_code;
    bool is_remark =
        start->cost_to_join > COST_BARE_NUMBER * 2 && !start[reading->end - reading->start].line;
    reading->cost += reading->number == NO_NUMBER || is_remark ? COST_TITLE
                     : is_statement                            ? COST_LOST_NUMBER
                                                               : COST_STRAY;
    reading->garbled += !is_statement && score->validity != LINE_GARBLED;
}

static void follow_number(const Draft *draft, const Place *start, Reading *reading,
                          const Score *score) {
    static const int costs[] = {COST_NUMBERED, COST_NUMBERED_MISTYPED, COST_NUMBERED_GARBLED};
    int step = score->number - MAX(reading->number, 0);
    reading->cost += score->is_bare ? COST_BARE_NUMBER : costs[score->validity];
    const char *text = skip_blanks(start->line->text);
    if (!start->column && score->is_bare && step <= 0 && vocabulary_uses(draft, text)) {
        reading->cost += step ? COST_BARE_NUMBER / 2 : 0; // it deletes a line
        return;
    }
    if (step <= 0 && reading->number != NO_NUMBER)
        reading->cost += start->is_sound && !start->is_wrapped ? COST_OUT_OF_ORDER : COST_FALLING;
    else
        reading->cost += (score->number % 5 ? 0 : COST_ROUND_NUMBER) +
                         (step == 10                           ? COST_STEP_OF_TEN
                          : step == 1 || step == reading->step ? COST_EVEN_STEP
                                                               : 0);
    reading->number = score->number;
    reading->step = step;
}

void reading_follow_line(const Draft *draft, const Place *start, Reading *reading,
                         const Score *score) {
    if (!draft->dialect->numbered_lines)
        follow_statement(draft, start, reading, score);
    else if (score->number != NO_NUMBER)
        follow_number(draft, start, reading, score);
    else
        follow_stray(start, reading, score);
}
