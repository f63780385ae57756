#include "tools/compare/page.h"

#include <ctype.h>
#include <string.h>

enum { MOST_PLACES = 32, MOST_ANCHORS = 24, MOST_PROMPTS = 16 };
// A page that repeats itself over and over could make the search quadratic. It stops here.
enum { EFFORT_LIMIT = 1 << 23, EFFORT_A_BYTE = 4, EFFORT_A_START = 8 };

static bool is_one_of(Text word, const char *const *list, bool any_case) {
    for (; *list; list++)
        if ((int)strlen(*list) == word.length &&
            !(any_case ? strncasecmp : strncmp)(word.bytes, *list, word.length))
            return true;
    return false;
}

static Text word_at(Text page, int at) {
    return text_part(page, at, text_word_end(page, at));
}

// Each of these returns the start of the word after what it knows, or else the same place.

// command = [prompt] ("RUN" | "LOAD") [quoted name]
static int pass_command(Text page, int at) {
    static const char *const commands[] = {"RUN", "LOAD", NULL};
    int start = at + (text_byte(page, at) == '>' || text_byte(page, at) == ']'), end = start;
    while (isalpha(text_byte(page, end)))
        end++;
    if (!is_one_of(text_part(page, start, end), commands, true))
        return at;
    int next = text_skip_blanks(page, end);
    if (text_byte(page, next) == '"' && !text_count(text_part(page, end, next), '\n'))
        return text_next_word(page, next);
    return text_is_blank(page, end) ? next : at;
}

static int pass_break(Text page, int at) {
    static const char *const breaks[] = {"Break", "^CBreak", NULL}, *const in[] = {"in", NULL};
    int second = text_next_word(page, at), third = text_next_word(page, second);
    bool is_break = is_one_of(word_at(page, at), breaks, true) &&
                    is_one_of(word_at(page, second), in, true) && isdigit(text_byte(page, third));
    return is_break ? text_next_word(page, third) : at;
}

// Many a program prints OK itself, so that is the machine's only on a page that says RUN.
static int pass_prompts(Text page, int at, const Rules *rules, bool says_run) {
    static const char *const marks[] = {"Ok", "READY", "READY.", "Ready", "Ready.", ">",
                                        "]",  "|",     "_",      "^C",    NULL};
    static const char *const doubtful[] = {"OK", NULL};
    static const char *const omissions[] = {"...", ".", "[...]", "(...)", "etc", "etc.", NULL};
    Text word = word_at(page, at);
    if (is_one_of(word, marks, false) || (says_run && is_one_of(word, doubtful, false)) ||
        (rules->partial && is_one_of(word, omissions, true)) ||
        (word.length >= 3 && !strncmp(word.bytes, "```", 3)))
        return text_next_word(page, at);
    return pass_break(page, at);
}

Span page_body(Text page, const Rules *rules) {
    Span body = {text_skip_blanks(page, 0), 0};
    bool says_run = false;
    for (int i = 0; i < MOST_PROMPTS; i++) {
        int next = pass_command(page, body.start);
        says_run |= next > body.start;
        body.start = next > body.start ? next : pass_prompts(page, next, &(Rules){0}, true);
    }
    int top = text_skip_blanks(page, 0);
    if (!says_run && text_byte(page, top) != '|' && text_byte(page, top) != '`')
        body.start = top; // a prompt is never the first thing that a machine shows of a run
    for (int at = body.end = body.start, next; at < page.length; at = text_skip_blanks(page, next))
        if ((next = pass_prompts(page, at, rules, says_run)) == at)
            next = body.end = text_word_end(page, at);
    return body;
}

bool page_has_boundary(Text page, int at) {
    int before = text_byte(page, at - 1), after = text_byte(page, at);
    if (isdigit(after) && (before == '-' || before == '.'))
        return false;
    if (isdigit(before) && after == '.')
        return !isdigit(text_byte(page, at + 1));
    return !(isalnum(before) || before > 127) || !(isalnum(after) || after > 127);
}

// The spacing above the first word counts only where the page starts with the run.
Walk page_start_walk(const Walk *texts, int start) {
    bool is_top = !texts->rules->within && start == text_skip_blanks(texts->page, 0);
    return is_top ? walk_at(texts, 0, 0) : walk_at(texts, text_skip_blanks(texts->run, 0), start);
}

typedef struct {
    const Walk *texts;
    long effort; // that is left
    Span best;   // on the page
    int best_length;
} Search;

static bool may_agree(int ours, int theirs) {
    return theirs && (ours == theirs ||
                      ((isdigit(ours) || ours == '.') && (isdigit(theirs) || theirs == '.')));
}

// Looks for the run, from a place in it on, at each start in a span. `whole` may be NULL.
static void search_span(Search *search, int from, Span starts, Spans *whole) {
    Text page = search->texts->page;
    from = text_skip_blanks(search->texts->run, from);
    int first = rules_byte(search->texts->rules, search->texts->run, from);
    for (int at = starts.start; at <= starts.end && search->effort > 0; at++) {
        search->effort--;
        if (!may_agree(first, rules_byte(search->texts->rules, page, at)) ||
            !page_has_boundary(page, at))
            continue;
        Walk walk = walk_from(search->texts, from, at);
        search->effort -= EFFORT_A_START + text_skip_blanks(page, walk.page_at) - at +
                          text_skip_blanks(walk.run, walk.run_at) - from;
        if (walk.run_at - from > search->best_length) {
            search->best_length = walk.run_at - from;
            search->best = (Span){at, walk.page_at};
        }
        if (whole && walk.words && whole->count < MOST_PLACES && walk_used_up_run(&walk) &&
            page_has_boundary(page, walk.page_at))
            LIST_PUSH(*whole, (Span){at, walk.page_at});
    }
}

static int go_back_alike(const Walk *texts, int run_at, int page_at) {
    while ((run_at = text_trim_end(texts->run, run_at)) > 0) {
        run_at = text_word_start(texts->run, run_at);
        page_at = text_word_start(texts->page, text_trim_end(texts->page, page_at));
    }
    return page_at;
}

// The run's first words may be the damaged ones, or stand in the listing too. So its later lines
// are looked for as well, and the start is taken from near the one that agrees longest.
static Span guess_place(Search search) {
    const Walk *texts = search.texts;
    Search anchor = {texts, EFFORT_LIMIT, search.best, search.best_length};
    int anchor_from = 0, from = text_skip_blanks(texts->run, 0);
    for (int i = 0; i < MOST_ANCHORS && from < texts->run.length; i++) {
        from = i < MOST_ANCHORS / 4 ? text_next_word(texts->run, from)
                                    : text_skip_blanks(texts->run, text_line_end(texts->run, from));
        int length = anchor.best_length;
        search_span(&anchor, from, (Span){0, texts->page.length}, NULL);
        anchor_from = anchor.best_length > length ? from : anchor_from;
    }
    if (!anchor_from)
        return search.best;
    int start = go_back_alike(texts, anchor_from, anchor.best.start);
    Search near = {texts, EFFORT_LIMIT, {start, start}, 2};
    search_span(&near, 0, (Span){start > anchor_from ? start - anchor_from : 0, anchor.best.start},
                NULL);
    return near.best;
}

void page_find_run(const Walk *texts, Span body, Spans *places) {
    Text page = texts->page;
    bool within = texts->rules->within;
    Search search = {
        texts, EFFORT_LIMIT + (long)page.length * EFFORT_A_BYTE, {body.start, body.start}, 0};
    if (within) {
        search_span(&search, 0, (Span){0, page.length}, places);
    } else if (body.start >
               text_skip_blanks(page,
                                0)) { // the program may print a word that looks like furniture
        search_span(&search, 0, (Span){body.start, body.start}, places);
        for (int at = text_skip_blanks(page, 0); at < body.start; at = text_next_word(page, at))
            search_span(&search, 0, (Span){at, at}, places);
    }
    if (!places->count)
        LIST_PUSH(*places, within ? guess_place(search) : search.best);
}
