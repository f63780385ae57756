// Finds where a line-numbered listing had its line breaks. Any number before a word could start a
// line; the best choice is the one that makes most lines valid and their numbers rise evenly.
#include <ctype.h>
#include <string.h>

#include "intake/draft.h"

enum { LONGEST_LINE = 255, MOST_PASSED_OVER = 40, MOST_FAILURES = 4, USUAL_STEP = 10 };

enum {
    SCORE_VALID = 10,
    SCORE_INVALID = -12,
    SCORE_MISTYPED = -4,  // invalid, but starts as a statement does
    SCORE_SWALLOWED = -6, // for each number that an invalid line passes over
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

// The number here, if a statement could follow it.
static int candidate_number(const char *text, const char *at) {
    if (!isdigit((unsigned char)*at) || (at > text && !is_blank(at[-1]) && !strchr("\");", at[-1])))
        return NO_NUMBER;
    const char *body = skip_blanks(at + strspn(at, "0123456789"));
    if (!*body ||
        (!isalpha((unsigned char)*body) && !strchr("'?:", *body) && (unsigned char)*body < 128))
        return NO_NUMBER;
    // RESTORE 20:READ A is far more common than a line that starts with a colon and goes on.
    if (*body == ':' && isalpha((unsigned char)*skip_blanks(body + 1)) && !is_comment(body + 1))
        return NO_NUMBER;
    return starts_with_word(body, "AND|ELSE|MOD|OR|STEP|THEN|TO") ? NO_NUMBER : number_of(at);
}

bool starts_numbered_line(const char *text) {
    text = skip_blanks(text);
    return candidate_number(text, text) != NO_NUMBER;
}

static Candidates find_candidates(const char *text) {
    Candidates found = {0};
    const char *at = skip_blanks(text);
    LIST_PUSH(found, (Candidate){(int)(at - text), number_of(at), 0, -1});
    for (at += *at != '\0'; *at; at++) {
        int number = candidate_number(text, at);
        if (number != NO_NUMBER)
            LIST_PUSH(found, (Candidate){(int)(at - text), number, 0, -1});
    }
    LIST_PUSH(found, (Candidate){(int)(at - text), NO_NUMBER, 0, -1});
    return found;
}

// A string may be left open, but not the empty one in A" or one that starts with a semicolon.
static int score_ending(Draft *draft, const char *text) {
    Token last = last_token(draft, text);
    if (last.kind == TOKEN_STRING) {
        char first = *skip_blanks(straighten(draft, text) + last.start + 1);
        bool is_cut = first ? strchr(";:,)", first) != NULL
                            : draft->tokens.items[draft->tokens.count - 3].kind != TOKEN_KEYWORD;
        return is_cut ? SCORE_UNFINISHED : SCORE_OPEN_STRING;
    }
    return last.keyword == KEYWORD_THEN || last.keyword == KEYWORD_ELSE ? SCORE_UNFINISHED : 0;
}

static bool starts_like_statement(const char *number) {
    const char *body = skip_blanks(number + strspn(number, "0123456789")), *end = body;
    while (is_word_part(*end))
        end++;
    Keyword keyword = keyword_at(body);
    return (end > body && *skip_blanks(end) == '=') ||
           (starts_statement(keyword) && keyword != KEYWORD_GOTO && keyword != KEYWORD_GOSUB);
}

static int score_text(Draft *draft, const char *text) {
    if (number_of(text) == NO_NUMBER)
        return 0; // a title
    if (is_sound_numbered(draft, text))
        return SCORE_VALID + score_ending(draft, text);
    return strpbrk(text, "=\"(") && starts_like_statement(text) ? SCORE_MISTYPED : SCORE_INVALID;
}

static int score_break(const char *text, const Candidate *from, const Candidate *to) {
    if (to->number == NO_NUMBER)
        return 0;
    int step = to->number - from->number;
    return (to->number % 5 ? 0 : SCORE_ROUND_NUMBER) + (step == USUAL_STEP ? SCORE_USUAL_STEP : 0) +
           (step <= 0 ? SCORE_FALLING : 0) + (is_blank(text[to->start - 1]) ? 0 : SCORE_NO_BLANK);
}

static void try_lines_from(Draft *draft, const char *text, Candidates *all, int index,
                           Buffer *part) {
    const Candidate *from = &all->items[index];
    int failures = 0, own = 0;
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
            in_comment =
                own == SCORE_VALID && last_token(draft, buffer_string(part)).kind == TOKEN_COMMENT;
            failures = own >= 0 ? failures : was_whole ? MOST_FAILURES : failures + 1;
        }
        int score = own + (own < 0 ? SCORE_SWALLOWED * (i - index - 1) : 0);
        score += from->score + score_break(text, from, to);
        if (to->previous < 0 || score > to->score)
            *to = (Candidate){to->start, to->number, score, index};
    }
}

// A break inside a comment or DATA rests on its number alone.
static void doubt_break(Draft *draft, DraftLine *piece, int before, int after) {
    TokenKind open = last_token(draft, piece[-1].text).kind;
    int number = number_of(piece->text), last = number_of(piece[-1].text);
    bool is_regular = number % 5 == 0 || number - last == 1 || number - last == last - before ||
                      number - last == after - number;
    if ((open == TOKEN_COMMENT || open == TOKEN_DATA) &&
        (!is_regular || !is_sound_numbered(draft, piece->text)))
        piece->doubt = "this was read as a line of its own, but could be part of the comment or "
                       "DATA before it";
}

static DraftLines split(Draft *draft, const DraftLine *line) {
    Candidates all = find_candidates(line->text);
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
    buffer_free(&part);
    LIST_FREE(ends);
    LIST_FREE(all);
    return pieces;
}

static int count_valid(Draft *draft, const DraftLines *pieces) {
    int valid = 0;
    LIST_EACH (DraftLine, piece, *pieces)
        valid += score_text(draft, piece->text) > 0;
    return valid;
}

static int count_inner_starts(const char *text) {
    int count = 0;
    bool in_string = false;
    for (const char *start = skip_blanks(text), *at = start; *at; at++) {
        in_string ^= *at == '"';
        count += !in_string && at > start && is_blank(at[-1]) &&
                 candidate_number(text, at) != NO_NUMBER && starts_like_statement(at);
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

bool restore_reflowed(Draft *draft) {
    int inner = 0, lines = 0, unnumbered = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        lines += *skip_blanks(line->text) != '\0';
        unnumbered += *skip_blanks(line->text) && number_of(line->text) == NO_NUMBER;
    }
    for (int i = 0; unnumbered && i < draft->lines.count; i++)
        inner += count_inner_starts(draft->lines.items[i].text);
    if (inner < 2 || inner * 4 < lines)
        return false;
    DraftLine all = draft_join(draft);
    DraftLines pieces = split(draft, &all);
    int valid = count_valid(draft, &pieces);
    bool is_listing = valid > 1 && valid * 3 >= pieces.count * 2 && valid > lines - unnumbered &&
                      rise_evenly(&pieces);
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

// Among sound lines, one that is valid as it stands needs more evidence than one that is not.
static bool should_split(Draft *draft, DraftLine *line, const DraftLines *pieces) {
    int valid = count_valid(draft, pieces);
    if (draft->lines.count == 1 || (strlen(line->text) > LONGEST_LINE && rise_evenly(pieces)))
        return valid * 2 > pieces->count;
    if (valid * 4 <= pieces->count * 3 ||
        !fit_before(pieces, line < &LIST_LAST(draft->lines) ? line + 1 : NULL))
        return false;
    if (pieces->count > 2 || draft->repairs[REPAIR_BREAKS].count ||
        !is_sound_numbered(draft, line->text))
        return true;
    Token last = last_token(draft, pieces->items[0].text);
    if ((last.kind == TOKEN_COMMENT || last.kind == TOKEN_DATA) &&
        last.length > (int)strlen("REM") && !pieces->items[1].doubt) {
        line->doubt = "this is read as part of the comment or DATA, but could be a line of its own";
        line->doubt_column = pieces->items[1].file_column - line->file_column;
    }
    return false;
}

// Spares most lines the search: no number in them would fit before the next line.
static bool may_hide_lines(const Draft *draft, const DraftLine *line) {
    int own = number_of(line->text);
    if (line == &LIST_LAST(draft->lines) || strlen(line->text) > LONGEST_LINE)
        return true;
    for (const char *at = line->text; *at; at++) {
        int number = candidate_number(line->text, at);
        if (number > own && number < number_of(line[1].text))
            return true;
    }
    return false;
}

void restore_numbered_breaks(Draft *draft) {
    DraftLines done = {0};
    LIST_EACH (DraftLine, line, draft->lines) {
        DraftLines pieces = may_hide_lines(draft, line) ? split(draft, line) : (DraftLines){0};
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
