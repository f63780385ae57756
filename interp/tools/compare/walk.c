#include "tools/compare/walk.h"

#include "tools/compare/figures.h"

// Blanks at the end of a line cannot be seen, so they never count.
static bool gaps_look_alike(Text a, Text b) {
    return text_count(a, '\n') == text_count(b, '\n') &&
           text_equals(text_part(a, text_line_start(a, a.length), a.length),
                       text_part(b, text_line_start(b, b.length), b.length));
}

// Moves both places behind one number or one byte, if those agree.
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
    int byte = text_byte(walk->run, (*run_at)++);
    return byte == text_byte(walk->page, (*page_at)++) && (byte == '.' || !ours.length);
}

bool walk_step(Walk *walk) {
    int run_at = text_next_ink(walk->run, walk->run_at);
    int page_at = text_next_ink(walk->page, walk->page_at);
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

void walk_on(Walk *walk) {
    while (walk_step(walk))
        continue;
}

Walk walk_from(const Walk *texts, int run_at, int page_at) {
    Walk walk = {.rules = texts->rules,
                 .run = texts->run,
                 .page = texts->page,
                 .run_at = text_next_ink(texts->run, run_at),
                 .page_at = text_next_ink(texts->page, page_at)};
    walk_on(&walk);
    return walk;
}

bool walk_used_up_run(const Walk *walk) {
    return text_next_ink(walk->run, walk->run_at) == walk->run.length;
}
