#include "tools/intake/numbered_breaks.h"

#include <limits.h>
#include <string.h>

#include "tools/intake/glue.h"
#include "tools/intake/numbered.h"
#include "tools/intake/typography.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

enum { LONGEST_LINE = 255, MOST_PASSED_OVER = 40, MOST_FAILURES = 4, USUAL_STEP = 10 };

enum {
    SCORE_VALID = 10,
    SCORE_INVALID = -12,
    SCORE_MISTYPED = -2,   // invalid, but starts as a statement does
    SCORE_SWALLOWED = -6,  // for each number that an invalid line passes over
    SCORE_OWN_NUMBER = -4, // a line holds its own number before a statement: RESUME 60 ' on 60 END
    SCORE_OPEN_STRING = -3,
    SCORE_UNFINISHED = -14,
    SCORE_ROUND_NUMBER = 3,
    SCORE_USUAL_STEP = 5,
    SCORE_FALLING = -22,
    SCORE_NO_BLANK = -9,
};

typedef struct {
    int start, number;
    int score, previous; // of the best reading in which a line starts here
} Candidate;

typedef LIST(Candidate) Candidates;

static Candidates find_candidates(const char *text, int limit) {
    Candidates found = {0};
    const char *at = skip_blanks(text);
    LIST_PUSH(found, (Candidate){(int)(at - text), number_of(at), 0, -1});
    for (at += *at != '\0'; *at; at++) {
        int number = numbered_candidate(text, at);
        if (number != NO_NUMBER && number < limit)
            LIST_PUSH(found, (Candidate){(int)(at - text), number, 0, -1});
    }
    LIST_PUSH(found, (Candidate){(int)(at - text), NO_NUMBER, 0, -1});
    return found;
}

// A string may be left open, but not the empty one in A" or one that starts with a semicolon.
static int score_ending(Draft *draft, const char *text) {
    Token last = numbered_last_token(draft, text);
    if (last.kind == TOKEN_STRING) {
        char first = *skip_blanks(typography_plain(draft, text) + last.start + 1);
        bool is_cut = first
                          ? strchr(";:,)", first) != NULL
                          : draft->tokens.count < 3 ||
                                draft->tokens.items[draft->tokens.count - 3].kind != TOKEN_KEYWORD;
        return is_cut ? SCORE_UNFINISHED : SCORE_OPEN_STRING;
    }
    return last.keyword == KEYWORD_THEN || last.keyword == KEYWORD_ELSE ? SCORE_UNFINISHED : 0;
}

static int score_text(Draft *draft, const char *text) {
    if (number_of(text) == NO_NUMBER)
        return 0; // a title
    if (numbered_mistyped(text) != NO_NUMBER && glue_parses(draft, after_first_word(text)))
        return SCORE_VALID;
    if (glue_parses(draft, text))
        return SCORE_VALID + score_ending(draft, text);
    bool is_like_code = strpbrk(text, "=\"($,") && starts_like_statement(text);
    return is_like_code || has_misspelt_statement(text) ? SCORE_MISTYPED : SCORE_INVALID;
}

static int score_break(const char *text, const Candidate *from, const Candidate *to) {
    if (to->number == NO_NUMBER)
        return 0;
    int step = to->number - from->number;
    return (to->number % 5 ? 0 : SCORE_ROUND_NUMBER) + (step == USUAL_STEP ? SCORE_USUAL_STEP : 0) +
           (step <= 0 ? SCORE_FALLING : 0) + (is_blank(text[to->start - 1]) ? 0 : SCORE_NO_BLANK);
}

// After a whole line, that is. A number before a comment could still be the one of RESTORE.
static bool surely_starts_line(const char *text, const Candidate *from, const Candidate *to) {
    const char *at = text + to->start;
    return to->number > from->number && to->number <= from->number + USUAL_STEP &&
           starts_like_statement(at) && !is_comment(at + strspn(at, DIGITS));
}

static void try_lines_from(Draft *draft, const char *text, Candidates *all, int index,
                           Buffer *part) {
    const Candidate *from = &all->items[index];
    int failures = 0, own = 0, repeats = 0;
    bool in_comment = false;
    for (int i = index + 1; i < all->count && i <= index + MOST_PASSED_OVER; i++) {
        Candidate *to = &all->items[i];
        int end = to->start;
        while (end > from->start && is_blank(text[end - 1]))
            end--;
        if (failures == MOST_FAILURES || (i > index + 2 && end - from->start > LONGEST_LINE))
            return;
        if (!in_comment) {
            buffer_truncate(part, 0);
            buffer_add(part, text + from->start, end - from->start);
            bool was_whole = own == SCORE_VALID;
            own = score_text(draft, buffer_string(part));
            in_comment = own == SCORE_VALID &&
                         numbered_last_token(draft, buffer_string(part)).kind == TOKEN_COMMENT;
            failures = own >= 0 ? failures : was_whole ? MOST_FAILURES : failures + 1;
        }
        int score = own + (own < 0 ? SCORE_SWALLOWED * (i - index - 1) : 0);
        score += from->score + score_break(text, from, to) + SCORE_OWN_NUMBER * repeats;
        repeats +=
            in_comment && to->number == from->number && starts_like_statement(text + to->start);
        if (to->previous < 0 || score > to->score)
            *to = (Candidate){to->start, to->number, score, index};
        if (own == SCORE_VALID && !in_comment && surely_starts_line(text, from, to))
            return;
    }
}

// A break inside a comment or DATA rests on its number alone.
static void doubt_break(Draft *draft, DraftLine *piece, int before, int after) {
    TokenKind open = numbered_last_token(draft, piece[-1].text).kind;
    int number = number_of(piece->text), last = number_of(piece[-1].text);
    bool is_regular = number % 5 == 0 || number - last == 1 || number - last == last - before ||
                      number - last == after - number;
    if ((open == TOKEN_COMMENT || open == TOKEN_DATA) &&
        (!is_regular || !glue_parses(draft, piece->text)))
        piece->doubt = "this was read as a line of its own, but could be part of the comment or "
                       "DATA before it";
}

// A mistyped line may have been left in the comment or DATA before it.
static void doubt_text(Draft *draft, DraftLine *piece, int next_number) {
    Token last = numbered_last_token(draft, piece->text);
    if (piece->doubt || (last.kind != TOKEN_COMMENT && last.kind != TOKEN_DATA))
        return;
    for (const char *at = piece->text + strcspn(piece->text, " "); *at; at++) {
        int number = numbered_candidate(piece->text, at);
        if (number > number_of(piece->text) && number < next_number &&
            (starts_like_statement(at) || has_misspelt_statement(at))) {
            piece->doubt =
                "this is read as part of the comment or DATA, but could be a mistyped line";
            piece->doubt_column = (int)(at - piece->text);
            return;
        }
    }
}

// Into lines with numbers below a limit.
static DraftLines split(Draft *draft, const DraftLine *line, int limit) {
    Candidates all = find_candidates(line->text, limit);
    DraftLines pieces = {0};
    IntList ends = {0};
    Buffer part = {0};
    for (int i = 0; all.count > 2 && i + 1 < all.count; i++)
        try_lines_from(draft, line->text, &all, i, &part);
    for (int i = all.count - 1; all.count > 2 && i > 0; i = all.items[i].previous)
        LIST_PUSH(ends, i);
    while (ends.count) {
        const Candidate *end = &all.items[ends.items[--ends.count]];
        LIST_PUSH(pieces, draft_cut(draft, line, all.items[end->previous].start, end->start));
    }
    for (int i = 1; i < pieces.count; i++)
        doubt_break(draft, &pieces.items[i], i > 1 ? number_of(pieces.items[i - 2].text) : 0,
                    i + 1 < pieces.count ? number_of(pieces.items[i + 1].text) : 0);
    for (int i = 0; i < pieces.count; i++)
        doubt_text(draft, &pieces.items[i],
                   i + 1 < pieces.count ? number_of(pieces.items[i + 1].text) : limit);
    buffer_free(&part);
    LIST_FREE(ends);
    LIST_FREE(all);
    return pieces;
}

// A line with a mistake is still a line, if its number is the usual step from the one before.
static bool is_mistyped(Draft *draft, const DraftLine *piece) {
    return number_of(piece->text) - number_of(piece[-1].text) == USUAL_STEP &&
           score_text(draft, piece->text) == SCORE_MISTYPED;
}

static int count_valid(Draft *draft, const DraftLines *pieces) {
    int valid = 0;
    LIST_EACH (DraftLine, piece, *pieces)
        valid += score_text(draft, piece->text) > 0 ||
                 (piece > pieces->items && is_mistyped(draft, piece));
    return valid;
}

// None, if what stands before the first is no title but IBasic: a = 10 b = 20.
static int count_starts(const char *text) {
    int count = 0;
    for (const char *at = text; *at; at++) {
        if (!count && *at == '=' && at[1] != '=' && (at == text || at[-1] != '=') &&
            number_of(text) == NO_NUMBER)
            return 0;
        count += numbered_candidate(text, at) != NO_NUMBER && starts_like_statement(at);
    }
    return count;
}

// Numbers in prose or in IBasic can start valid lines too, but not at regular steps.
static bool rise_evenly(const DraftLines *pieces) {
    int even = 0, last = 0, last_step = 0;
    LIST_EACH (DraftLine, piece, *pieces) {
        int number = number_of(piece->text), step = number - last;
        even += step > 0 && (number % 5 == 0 || step == 1 || step == last_step);
        last = number;
        last_step = step;
    }
    return even > 1 && even * 3 >= pieces->count * 2;
}

bool numbered_breaks_reflow(Draft *draft) {
    int lines = 0, unnumbered = 0, kept = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        kept += numbered_starts_line(line->text) && starts_like_statement(skip_blanks(line->text));
        lines += *skip_blanks(line->text) != '\0';
        unnumbered += *skip_blanks(line->text) && number_of(line->text) == NO_NUMBER;
    }
    if (!unnumbered)
        return false;
    DraftLine all = draft_join(draft);
    int inner = count_starts(all.text) - kept;
    int against =
        number_of(all.text) == NO_NUMBER && inner > 1 ? vocabulary_count_ibasic(all.text) : 0;
    if (inner < 2 || inner * 6 < lines || inner <= against * 2)
        return false;
    DraftLines pieces = split(draft, &all, INT_MAX);
    int valid = count_valid(draft, &pieces);
    bool is_listing = valid > 1 && valid * 3 >= pieces.count * 2 && valid > lines - unnumbered &&
                      rise_evenly(&pieces) && valid > against * 2;
    if (is_listing)
        draft_replace_joined(draft, pieces);
    else
        LIST_FREE(pieces);
    return is_listing;
}

static bool fit_before(const DraftLines *pieces, const DraftLine *next) {
    for (int i = 1; i < pieces->count; i++)
        if (number_of(pieces->items[i].text) <= number_of(pieces->items[i - 1].text))
            return false;
    return !next || number_of(LIST_LAST(*pieces).text) < number_of(next->text);
}

// PRINT 1 40 END is valid by chance: it prints 140 and a variable ND.
static bool is_next_in_step(Draft *draft, const DraftLine *piece) {
    return number_of(piece->text) - number_of(piece[-1].text) == USUAL_STEP &&
           starts_like_statement(piece->text) && !is_comment(after_first_word(piece->text)) &&
           score_text(draft, piece[-1].text) == SCORE_VALID && glue_parses(draft, piece->text);
}

static void doubt_lost_break(DraftLine *line, const DraftLines *pieces, const char *doubt) {
    line->doubt = doubt;
    line->doubt_column = pieces->items[1].file_column - line->file_column;
}

// Among sound lines, one that is valid as it stands needs more evidence than one that is not.
static bool should_split(Draft *draft, DraftLine *line, const DraftLines *pieces) {
    int valid = count_valid(draft, pieces);
    bool lost_others = draft->repairs[REPAIR_BREAKS].count,
         is_sound = glue_parses(draft, line->text);
    if (is_sound && !lost_others && !numbered_ends_in_text(draft, pieces->items[0].text) &&
        (pieces->count == 2 || !rise_evenly(pieces))) {
        if (is_next_in_step(draft, &pieces->items[1]))
            doubt_lost_break(
                line, pieces,
                "this is read as part of the statement, but could be a line of its own");
        return false;
    }
    if (draft->lines.count == 1 || (strlen(line->text) > LONGEST_LINE && rise_evenly(pieces)))
        return valid * 2 > pieces->count;
    if ((lost_others ? valid * 2 < pieces->count : valid * 4 <= pieces->count * 3) ||
        !fit_before(pieces, line < &LIST_LAST(draft->lines) ? line + 1 : NULL))
        return false;
    if (pieces->count > 2 || lost_others || !is_sound)
        return true;
    Token last = numbered_last_token(draft, pieces->items[0].text);
    if ((last.kind == TOKEN_COMMENT || last.kind == TOKEN_DATA) &&
        last.length > (int)strlen("REM") && !pieces->items[1].doubt)
        doubt_lost_break(
            line, pieces,
            "this is read as part of the comment or DATA, but could be a line of its own");
    return false;
}

static int limit_of(const Draft *draft, const DraftLine *line) {
    int next = line < &LIST_LAST(draft->lines) ? number_of(line[1].text) : NO_NUMBER;
    return next > number_of(line->text) ? next : INT_MAX;
}

// Spares most lines the search: no number in them would fit before the next line.
static bool may_hide_lines(const DraftLine *line, int limit) {
    int own = number_of(line->text);
    for (const char *at = line->text; *at; at++) {
        int number = numbered_candidate(line->text, at);
        if (number > own && number < limit)
            return true;
    }
    return false;
}

static void split_lines(Draft *draft) {
    DraftLines done = {0};
    LIST_EACH (DraftLine, line, draft->lines) {
        int limit = limit_of(draft, line);
        DraftLines pieces =
            may_hide_lines(line, limit) ? split(draft, line, limit) : (DraftLines){0};
        if (pieces.count > 1 && should_split(draft, line, &pieces)) {
            draft_count_repair(draft, REPAIR_BREAKS, line, pieces.count - 1);
            LIST_EACH (DraftLine, piece, pieces)
                LIST_PUSH(done, *piece);
        } else {
            LIST_PUSH(done, *line);
        }
        LIST_FREE(pieces);
    }
    draft_replace_lines(draft, done);
}

// The first break that is found is evidence about the lines above it too.
void numbered_breaks_restore(Draft *draft) {
    int count = draft->lines.count;
    split_lines(draft);
    if (count > 1 && draft->lines.count > count)
        split_lines(draft);
}
