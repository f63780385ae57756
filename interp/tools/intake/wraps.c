#include "tools/intake/wraps.h"

#include <ctype.h>
#include <string.h>

#include "tools/intake/foreign.h"
#include "tools/intake/glue.h"
#include "tools/intake/numbered.h"
#include "tools/intake/words.h"

// How wide the page was that a listing stood on, and what it did with longer lines.

enum { WIDEST_PAGE = 132 };

size_t wraps_longest_line(const Draft *draft) {
    size_t longest = 0;
    LIST_EACH (DraftLine, line, draft->lines)
        if (strlen(line->text) > longest && strpbrk(skip_blanks(line->text), " \xff"))
            longest = strlen(line->text);
    return longest;
}

bool wraps_had_no_room(size_t width, const DraftLine *line) {
    return width && strlen(line[-1].text) + strcspn(skip_blanks(line->text), " ") >= width;
}

PageLayout wraps_measure(Draft *draft, bool (*starts_line)(Draft *draft, const char *text)) {
    size_t width = wraps_longest_line(draft), before = 0;
    if (width < NARROWEST_PAGE || width > WIDEST_PAGE)
        return (PageLayout){0};
    int at_edge = 0, short_of_it = 0, wrapped = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        bool starts = starts_line(draft, line->text);
        if (before && !starts && *skip_blanks(line->text)) {
            *(before == width ? &at_edge : &short_of_it) += 1;
            wrapped += wraps_had_no_room(width, line);
        }
        before = at_edge || starts ? strlen(line->text) : 0; // a title is no evidence
    }
    bool is_usual = width == 40 || width == 64 || width == 72 || width == 79 || width == 80;
    bool cuts_words = at_edge > 2 * short_of_it + !is_usual;
    return (PageLayout){width, cuts_words, !cuts_words && wrapped > 1};
}

bool wraps_cut_before(const PageLayout *page, const DraftLine *line) {
    return page->cuts_words && strlen(line[-1].text) == page->width;
}

const char *wraps_join_texts(Draft *draft, const char *start, const char *rest, bool with_blank) {
    with_blank = with_blank && !is_blank(start[strlen(start) - 1]);
    return arena_format(&draft->texts, "%s%s%s", start, with_blank ? " " : "", rest);
}

// Lines without a number in a numbered listing: the rest of a wrapped line, a title, or a stray.

enum { MOST_RESTS = 12 };

typedef struct {
    Draft *draft;
    DraftLines done;
    PageLayout page;
    bool at_edge;   // the file's line before this one filled the page's width
    bool was_full;  // or was wrapped at a blank, as many are
    bool can_go_on; // nothing was left out since the last line of `done`
    int rests;      // joined to that line so far
    int last_numbered, strays;
} Joiner;

static const char *joined(Joiner *joiner, const char *rest, bool with_blank) {
    return wraps_join_texts(joiner->draft, LIST_LAST(joiner->done).text,
                            joiner->at_edge ? rest : skip_blanks(rest), with_blank);
}

static bool is_statement(Draft *draft, const char *text) {
    return !is_comment(text) && glue_parses(draft, text);
}

// Whether both the last line and the rest are complete, as when a line has lost its number.
static bool are_independent(Joiner *joiner, const char *rest) {
    const char *start = LIST_LAST(joiner->done).text;
    Token last = numbered_last_token(joiner->draft, start);
    return !joiner->at_edge && !joiner->was_full && !is_bare_number(start) && last.symbol != ':' &&
           last.keyword != KEYWORD_THEN && last.keyword != KEYWORD_ELSE &&
           number_of(rest) == NO_NUMBER && is_statement(joiner->draft, rest) &&
           glue_parses(joiner->draft, start);
}

// The last line with the rest after it, if that is valid.
static const char *sound_join(Joiner *joiner, const char *rest) {
    int turns = are_independent(joiner, rest) ? 1 : 2;
    for (int turn = 0; turn < turns; turn++) {
        const char *text = joined(joiner, rest, joiner->at_edge == turn);
        if (glue_parses(joiner->draft, text))
            return text;
    }
    return NULL;
}

static int next_number(const Draft *draft, const DraftLine *line) {
    enum { FURTHEST = 8 };
    for (const DraftLine *next = line + 1;
         next <= &LIST_LAST(draft->lines) && next < line + FURTHEST; next++)
        if (numbered_starts_line(next->text))
            return number_of(next->text);
    return NO_NUMBER;
}

static bool is_out_of_step(const Joiner *joiner, const DraftLine *line) {
    int before = number_of(LIST_LAST(joiner->done).text), number = number_of(line->text);
    int after = next_number(joiner->draft, line);
    return number <= before || (after > before && number >= after);
}

// In step or not, 14 SEP 1983 is no line.
static bool is_odd_text(Joiner *joiner, const DraftLine *line) {
    int number = number_of(line->text);
    bool is_odd = number % 5 && number != number_of(LIST_LAST(joiner->done).text) + 1 &&
                  wraps_had_no_room(joiner->page.width, line) &&
                  (joiner->at_edge || !numbered_starts_line(line->text));
    return (is_odd || joiner->was_full) && !starts_like_statement(skip_blanks(line->text)) &&
           !strpbrk(line->text, "=(") && !glue_parses(joiner->draft, line->text) &&
           numbered_ends_in_text(joiner->draft, LIST_LAST(joiner->done).text);
}

// The rest of a wrapped line can start with a number too: GOTO, then 100.
static bool may_be_rest(Joiner *joiner, const DraftLine *line) {
    Draft *draft = joiner->draft;
    const char *start = LIST_LAST(joiner->done).text;
    bool is_bare = is_bare_number(line->text), out_of_step = is_out_of_step(joiner, line);
    bool is_headless = !numbered_starts_line(line->text);
    if (is_odd_text(joiner, line) ||
        (is_headless && !glue_parses(draft, start) && sound_join(joiner, line->text)))
        return true;
    if (!is_headless && !out_of_step)
        return false;
    bool stands_alone = !is_bare && glue_parses(draft, line->text);
    if (stands_alone && !out_of_step)
        return false;
    Token last = numbered_last_token(draft, start);
    if (last.kind == TOKEN_DATA && is_headless && strchr(line->text, ','))
        return true;
    if (last.kind == TOKEN_COMMENT || last.kind == TOKEN_STRING ||
        (last.kind == TOKEN_DATA && !last.symbol))
        return out_of_step && (joiner->at_edge || !stands_alone) &&
               (strlen(start) >= NARROWEST_PAGE || last.kind == TOKEN_STRING) &&
               (is_headless || joiner->at_edge || next_number(draft, line) > number_of(start));
    if (last.keyword == KEYWORD_THEN || last.keyword == KEYWORD_ELSE || !glue_parses(draft, start))
        return true;
    if (last.kind == TOKEN_DATA)
        return !stands_alone && (out_of_step || (is_headless && !is_bare));
    return out_of_step &&
           (joiner->at_edge || (is_headless && (last.kind != TOKEN_NUMBER || !is_bare)));
}

// What follows a listing is not the rest of its last line, even if that is a comment.
static bool is_afterword(const Joiner *joiner, const DraftLine *line) {
    return line - joiner->draft->lines.items > joiner->last_numbered &&
           (is_empty(line[-1].text) || starts_with_word(skip_blanks(line->text), "RUN|Ok|READY"));
}

static const char *doubt_about_join(Joiner *joiner, const char *rest) {
    const char *start = LIST_LAST(joiner->done).text;
    TokenKind open = numbered_last_token(joiner->draft, start).kind;
    if (are_independent(joiner, rest))
        return "the next line was joined on here, but could be a statement that lost its number";
    if (open == TOKEN_STRING && !joiner->at_edge && !joiner->page.wraps_words &&
        !is_blank(start[strlen(start) - 1]))
        return "this string was wrapped here; a blank was put in, but there may have been none";
    return NULL;
}

// Whether to join a rest although that gives no valid line: more may follow, or there is a typo
// too.
static bool joins_anyway(Joiner *joiner, const DraftLine *line) {
    Draft *draft = joiner->draft;
    const DraftLine *next = line < &LIST_LAST(draft->lines) ? line + 1 : NULL;
    bool goes_on = next && !is_empty(next->text) && !is_empty(line[-1].text) &&
                   (!numbered_starts_line(next->text) || is_out_of_step(joiner, next));
    bool is_unfinished = !glue_parses(draft, LIST_LAST(joiner->done).text);
    bool lacked_room = wraps_had_no_room(joiner->page.width, line);
    if (number_of(line->text) != NO_NUMBER)
        return is_out_of_step(joiner, line)
                   ? joiner->at_edge || !numbered_starts_line(line->text)
                   : goes_on && !numbered_starts_line(line->text) && !is_bare_number(line->text);
    if (is_statement(draft, line->text))
        return joiner->at_edge || joiner->was_full || (is_unfinished && (goes_on || lacked_room));
    return goes_on || is_unfinished || lacked_room;
}

// Joined to PRINT A, "Have fun" would be valid, and print two more variables.
static bool is_sentence_behind_whole_line(Joiner *joiner, const DraftLine *line) {
    const char *start = LIST_LAST(joiner->done).text, *text = skip_blanks(line->text);
    const char *second = after_first_word(text);
    return isupper((unsigned char)text[0]) && islower((unsigned char)text[1]) &&
           isalpha((unsigned char)*second) &&
           keyword_find(text, first_word_length(text), FAMILY_GW, HAS_ROLE) == NO_KEYWORD &&
           !joiner->at_edge && !joiner->was_full && glue_parses(joiner->draft, start) &&
           !numbered_ends_in_text(joiner->draft, start);
}

static bool join_rest(Joiner *joiner, const DraftLine *line) {
    Draft *draft = joiner->draft;
    DraftLine *start = &LIST_LAST(joiner->done);
    if (numbered_mistyped(line->text) != NO_NUMBER && !is_out_of_step(joiner, line))
        return false;
    if (joiner->rests == MOST_RESTS || is_sentence_behind_whole_line(joiner, line) ||
        (number_of(line->text) != NO_NUMBER && !may_be_rest(joiner, line)))
        return false;
    if (is_comment(line->text) && strlen(start->text) + strlen(line->text) < NARROWEST_PAGE)
        return false;
    const char *text = sound_join(joiner, line->text);
    if (!text && !joins_anyway(joiner, line))
        return false;
    text = text ? text : joined(joiner, line->text, !joiner->at_edge);
    const char *doubt = doubt_about_join(joiner, line->text);
    if (doubt) {
        start->doubt = doubt;
        start->doubt_column = (int)strlen(start->text);
    }
    start->text = text;
    joiner->rests++;
    draft_count_repair(draft, REPAIR_WRAP, line, 1);
    return true;
}

static void refuse(Draft *draft, const DraftLine *line, const char *reason) {
    draft->refusal = foreign_dialect(draft);
    if (!draft->refusal)
        draft->refusal =
            arena_format(&draft->texts, "line %d of the file %s", line->file_line, reason);
}

static void take_stray(Joiner *joiner, const DraftLine *line) {
    Draft *draft = joiner->draft;
    const char *text = skip_blanks(line->text);
    bool is_command =
        STARTS_WITH(text, KEYWORD_RUN, KEYWORD_LIST, KEYWORD_NEW, KEYWORD_SAVE, KEYWORD_SYSTEM);
    size_t digits = strspn(text, DIGITS);
    if (digits && is_statement(draft, text + digits) && !is_empty(text + digits))
        refuse(draft, line, "has a line number above 65529, the highest there is");
    else if (!is_command && is_statement(draft, text) && joiner->done.count)
        refuse(
            draft, line,
            "has no line number and does not continue the line above (Direct statement in file)");
    else if (!is_command && is_statement(draft, text))
        draft_leave_out(draft, line, "is a statement without a line number");
    else if (joiner->done.count && !is_comment(text) &&
             line - draft->lines.items < joiner->last_numbered)
        draft_leave_out(draft, line, "has no line number and does not continue the line above");
    else
        draft_count_repair(draft, REPAIR_TITLE, line, 1);
    joiner->can_go_on = false;
    joiner->strays++;
}

// A title can start with a number too: 101 BASIC GAMES.
static bool is_numbered_title(Draft *draft, const DraftLine *line) {
    int next = next_number(draft, line);
    return next != NO_NUMBER && next < number_of(line->text) && !strpbrk(line->text, "=\"") &&
           !glue_parses(draft, line->text);
}

static bool starts_line(Draft *draft, const char *text) {
    (void)draft;
    return numbered_starts_line(text);
}

void wraps_join_numbered(Draft *draft) {
    Joiner joiner = {.draft = draft, .page = wraps_measure(draft, starts_line)};
    for (int i = 0; i < draft->lines.count; i++)
        if (number_of(draft->lines.items[i].text) != NO_NUMBER)
            joiner.last_numbered = i;
    LIST_EACH (DraftLine, line, draft->lines) {
        if (is_empty(line->text) || draft->refusal)
            continue;
        joiner.at_edge = joiner.done.count && wraps_cut_before(&joiner.page, line);
        joiner.was_full = joiner.done.count && joiner.page.wraps_words &&
                          wraps_had_no_room(joiner.page.width, line);
        if (joiner.can_go_on && !is_afterword(&joiner, line) && join_rest(&joiner, line))
            continue;
        if (number_of(line->text) == NO_NUMBER ||
            (!joiner.done.count && is_numbered_title(draft, line))) {
            take_stray(&joiner, line);
        } else {
            LIST_PUSH(joiner.done, *line);
            joiner.can_go_on = true;
            joiner.rests = 0;
        }
    }
    if (!draft->refusal && draft->remarks.list.count > 1)
        draft->refusal = foreign_dialect(draft);
    if (!draft->refusal && !joiner.done.count && joiner.strays)
        draft->refusal = "this has no line numbers, so it is no GW-BASIC listing";
    draft_replace_lines(draft, joiner.done);
}
