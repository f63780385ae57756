// RENUM. It goes by tokens, so that it also reaches the references in a mistyped line.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/builtins.h"
#include "syntax/lexer.h"
#include "workspace/requests.h"

// The end of a range, or a bound on ERL, need not be a line. It moves to the nearest line inside.
typedef enum { NO_REFERENCE, EXACT_LINE, LOWER_BOUND, UPPER_BOUND } Reference;

typedef struct {
    const Listing *listing;
    int first_index, start, step;
    Tokens tokens;
    Diagnostics warnings;
} Renumbering;

static int new_number(const Renumbering *plan, int index) {
    return index < plan->first_index ? plan->listing->lines.items[index].number
                                     : plan->start + (index - plan->first_index) * plan->step;
}

// NO_NUMBER if the line is missing.
static int new_target(const Renumbering *plan, int number, Reference reference) {
    int index = listing_seek(plan->listing, number), count = plan->listing->lines.count;
    if (index < count && plan->listing->lines.items[index].number == number)
        return new_number(plan, index);
    if (reference == LOWER_BOUND)
        return index < count ? new_number(plan, index) : new_number(plan, count - 1) + 1;
    if (reference == UPPER_BOUND)
        return index ? new_number(plan, index - 1) : 0;
    return NO_NUMBER;
}

static bool is_among(const Token *token, const char *symbols) {
    return token->symbol && strchr(symbols, token->symbol);
}

static bool is_arithmetic(const Token *token) {
    return is_among(token, "+-*/\\^") || token->keyword == KEYWORD_MOD;
}

// Looks to one side of a number for a comparison with ERL. The line's own number is the first
// token, and the last is TOKEN_END, so neither end is passed.
static Reference compared_with_erl(const Token *number, int side) {
    const Token *token = number + side;
    bool less = false, equal = false, greater = false;
    for (; is_among(token, "<=>"); token += side) {
        equal |= token->symbol == '=';
        less |= token->symbol == (side < 0 ? '<' : '>');
        greater |= token->symbol == (side < 0 ? '>' : '<');
    }
    if (token == number + side || token->keyword != KEYWORD_ERL || is_arithmetic(token + side) ||
        is_arithmetic(number - side))
        return NO_REFERENCE;
    return less == greater ? EXACT_LINE : less == equal ? UPPER_BOUND : LOWER_BOUND;
}

static Reference reference_at(const Token *first, const Token *number) {
    const Token *lead = number - 1;
    while (lead > first && (is_among(lead, ",-") || lead->kind == TOKEN_NUMBER))
        lead--;
    bool is_next = lead + 1 == number;
    switch (lead->keyword) {
    case KEYWORD_GOTO:
    case KEYWORD_GOSUB: {
        bool turns_off = lead[-1].keyword == KEYWORD_ERROR ||
                         (lead->keyword == KEYWORD_GOSUB && lead - first > 4 &&
                          lead[-1].symbol == ')' && lead[-4].kind == TOKEN_KEYWORD &&
                          (lead[-4].keyword == KEYWORD_KEY || lead[-4].keyword == KEYWORD_TIMER));
        return turns_off && !number->real ? NO_REFERENCE : EXACT_LINE;
    }
    case KEYWORD_RESUME: return is_next && number->real ? EXACT_LINE : NO_REFERENCE;
    case KEYWORD_THEN:
    case KEYWORD_ELSE:
    case KEYWORD_RESTORE:
    case KEYWORD_RETURN:
    case KEYWORD_RUN:
    case KEYWORD_EDIT: return is_next ? EXACT_LINE : NO_REFERENCE;
    case KEYWORD_LIST:
    case KEYWORD_LLIST:
    case KEYWORD_DELETE:
        return number[-1].symbol == '-'  ? UPPER_BOUND
               : number[1].symbol == '-' ? LOWER_BOUND
                                         : EXACT_LINE;
    default: break;
    }
    if (!number->real) // ERL is 0 until there has been an error
        return NO_REFERENCE;
    Reference reference = compared_with_erl(number, -1);
    return reference ? reference : compared_with_erl(number, 1);
}

static char *rewrite(Renumbering *plan, int index) {
    const char *text = plan->listing->lines.items[index].text;
    int done = 0;
    line_number_of(text, &done);
    lex_line(&plan->tokens, text, done, plan->listing->dialect->family);
    LIST_PUSH(plan->tokens, (Token){0});
    Token *first = plan->tokens.items;
    memmove(first + 1, first, (plan->tokens.count - 1) * sizeof *first);
    *first = (Token){.kind = TOKEN_END, .keyword = NO_KEYWORD};
    Buffer out = {0};
    buffer_format(&out, "%d", new_number(plan, index));
    LIST_EACH (Token, token, plan->tokens) {
        // Unlike the original, this also follows the 100 of IF 100=ERL.
        bool is_plain =
            token->is_line || (token->kind == TOKEN_NUMBER && token->type == TYPE_INTEGER &&
                               isdigit((unsigned char)text[token->start]));
        Reference reference = is_plain ? reference_at(first, token) : NO_REFERENCE;
        if (!reference)
            continue;
        int target = new_target(plan, (int)token->real, reference);
        buffer_add(&out, text + done, token->start - done);
        done = token->start;
        if (target == NO_NUMBER) {
            diagnose(&plan->warnings, SEVERITY_WARNING, (Position){index, (int)out.length},
                     "Undefined line %d in %d: the number is left as it was", (int)token->real,
                     new_number(plan, index));
            continue;
        }
        buffer_format(&out, "%d", target);
        done += token->length;
    }
    buffer_add_string(&out, text + done);
    return out.bytes;
}

static int given_or(Value value, int otherwise) {
    return value.wide == OMITTED ? otherwise : (int)value.wide;
}

static void require_room(Runtime *runtime, const Renumbering *plan) {
    int first = plan->first_index, count = plan->listing->lines.count - first;
    if (!plan->step)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "RENUM's step must not be 0");
    if (count && first && plan->start <= new_number(plan, first - 1))
        runtime_raise(runtime, ERROR_ILLEGAL_CALL,
                      "the new numbers must come after line %d, which keeps its own",
                      new_number(plan, first - 1));
    if (plan->start + (int64_t)(count - 1) * plan->step > LAST_LINE_NUMBER)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the numbers would pass %d; try a smaller step",
                      LAST_LINE_NUMBER);
}

// RENUM [first new number] [, first old number] [, step]
Outcome request_renum(Workspace *workspace, const Value *args) {
    Listing *listing = &workspace->listing;
    Renumbering plan = {.listing = listing,
                        .start = given_or(args[0], LINE_STEP),
                        .first_index = listing_seek(listing, given_or(args[1], 0)),
                        .step = given_or(args[2], LINE_STEP)};
    require_room(workspace->runtime, &plan);
    for (int i = 0; i < listing->lines.count && listing->dialect->numbered_lines; i++) {
        char *text = rewrite(&plan, i);
        free(listing->lines.items[i].text);
        listing->lines.items[i].text = text;
    }
    for (int i = 0; i < listing->lines.count; i++)
        listing->lines.items[i].number = new_number(&plan, i);
    forget_file_places(listing);
    report_diagnostics(listing, &plan.warnings);
    LIST_FREE(plan.tokens);
    return end_after_edit(workspace);
}
