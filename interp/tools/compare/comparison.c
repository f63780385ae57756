#include "tools/compare/comparison.h"

#include "base/unicode.h"
#include "tools/compare/page.h"

enum {
    REACH = 400,        // words that a difference may span, on the two sides together
    CONVINCING = 4,     // words that have to agree after it
    LONGEST_PROBE = 64, // characters that do as well
    LONGEST_GAP = 4096, // bytes; what lies beyond such a word or blank is not looked at
};

typedef struct {
    int at[REACH + 1];
    int count;
} WordStarts;

// The end of the text is the last of them, if it is in reach.
static void list_words(Text text, int at, WordStarts *words) {
    for (words->count = 0; words->count <= REACH; at = text_next_word(text, at)) {
        if (words->count && at - words->at[words->count - 1] > LONGEST_GAP)
            return;
        words->at[words->count++] = at;
        if (at >= text.length)
            return;
    }
}

static bool has_ended(const Walk *walk) {
    return walk_used_up_run(walk) &&
           (walk->rules->within ||
            text_skip_blanks(walk->page, walk->page_at) == walk->page.length);
}

static bool agree_from(const Walk *texts, int run_at, int page_at, int words) {
    Walk walk = walk_at(texts, run_at, page_at);
    while (walk.words <= words && walk.run_at - run_at < LONGEST_PROBE &&
           !walk_faces_omission(&walk))
        if (!walk_step(&walk)) {
            bool ends_word = text_is_blank(walk.run, walk.run_at);
            bool ends_page = walk.rules->partial &&
                             text_skip_blanks(walk.page, walk.page_at) == walk.page.length;
            return walk.words ? ends_word && (walk.words >= words || ends_page || has_ended(&walk))
                              : !walk.rules->within && has_ended(&walk);
        }
    return true;
}

// Extends a difference by as few words as will bring the two texts together again.
static bool find_way_back(const Walk *texts, Difference *difference, int words) {
    WordStarts ours, theirs;
    list_words(texts->run, difference->run.start, &ours);
    list_words(texts->page, difference->page.start, &theirs);
    for (int total = 1; total < ours.count + theirs.count && total <= REACH; total++)
        for (int turn = 0; turn <= total; turn++) { // from the evenest split outwards
            int i = total / 2 + (turn % 2 ? (turn + 1) / 2 : -turn / 2), j = total - i;
            if (i < ours.count && j < theirs.count &&
                agree_from(texts, ours.at[i], theirs.at[j], words)) {
                difference->run.end = ours.at[i];
                difference->page.end = theirs.at[j];
                return true;
            }
        }
    return false;
}

static Span word_before(Text text, int at) {
    int end = text_trim_end(text, at);
    return (Span){text_word_start(text, end), end};
}

// Lines that begin alike make a missing one seem to start in mid-line. This moves it back.
static void align_with_line(Text text, Span *extra, Text other, Span *gap) {
    if (extra->start == extra->end)
        return;
    Span moved = *extra;
    int place = gap->start;
    for (int i = 0; i < CONVINCING * 2; i++) {
        Span before = word_before(text, moved.start), last = word_before(text, moved.end);
        if (!before.end || text_count(text_part(text, before.end, moved.start), '\n')) {
            *extra = moved;
            *gap = (Span){place, place};
            return;
        }
        if (!text_equals(text_part(text, before.start, before.end),
                         text_part(text, last.start, last.end)))
            return;
        moved = (Span){before.start, last.start};
        place = word_before(other, place).start;
    }
}

// Where the texts have parted. If that is within a word, the word is the difference.
static Difference start_difference(const Walk *walk, Difference floor) {
    int ours = text_skip_blanks(walk->run, walk->run_at);
    int theirs = text_skip_blanks(walk->page, walk->page_at);
    if (!text_is_blank(walk->run, walk->run_at) || !text_is_blank(walk->page, walk->page_at)) {
        int back = 0;
        while (walk->run_at - back > floor.run.end && walk->page_at - back > floor.page.end &&
               !text_is_blank(walk->run, walk->run_at - back - 1) &&
               !text_is_blank(walk->page, walk->page_at - back - 1))
            back++;
        ours = back ? walk->run_at - back : ours;
        theirs = back ? walk->page_at - back : theirs;
    }
    return (Difference){{ours, ours}, {theirs, theirs}};
}

static bool only_spacing_differs(const Walk *walk, Difference *difference) {
    Walk probe = *walk;
    probe.run_at = text_skip_blanks(walk->run, walk->run_at);
    probe.page_at = text_skip_blanks(walk->page, walk->page_at);
    Difference here = {{probe.run_at, probe.run_at}, {probe.page_at, probe.page_at}};
    if (!agree_from(walk, probe.run_at, probe.page_at, 1) || !walk_step(&probe))
        return false;
    *difference = here;
    return true;
}

// Returns whether the texts come together again after the first difference.
static bool list_differences(Comparison *comparison, Walk walk) {
    Difference last = {.page.end = comparison->page_start};
    while (!has_ended(&walk) || !comparison->differences.count) {
        bool is_first = !comparison->differences.count;
        if (!is_first && walk.rules->partial &&
            text_skip_blanks(walk.page, walk.page_at) == walk.page.length)
            break;
        Difference next = start_difference(&walk, last);
        bool convinces = (walk.rules->exact && only_spacing_differs(&walk, &next)) ||
                         find_way_back(&walk, &next, CONVINCING);
        if (!convinces && (walk.rules->within || !find_way_back(&walk, &next, 1))) {
            next.run.end = walk.run.length;
            next.page.end =
                walk.rules->within ? text_line_end(walk.page, next.page.start) : walk.page.length;
        }
        last = next;
        if (next.page.start == next.page.end)
            align_with_line(walk.run, &next.run, walk.page, &next.page);
        else if (next.run.start == next.run.end)
            align_with_line(walk.page, &next.page, walk.run, &next.run);
        LIST_PUSH(comparison->differences, next);
        if (is_first && !convinces && walk.rules->within)
            return false;
        if (comparison->differences.count == MOST_DIFFERENCES)
            break;
        walk = walk_from(&walk, last.run.end, last.page.end);
        walk_settle(&walk);
    }
    return true;
}

// Other text may follow a run that stops early, but only after a whole line of it.
static bool stops_behind_line(const Walk *walk) {
    int start = text_word_start(walk->run, walk->run_at);
    if (text_is_blank(walk->run, walk->run_at))
        start = text_skip_blanks(walk->run, walk->run_at);
    return walk->words >= CONVINCING &&
           text_count(text_part(walk->run, text_trim_end(walk->run, start), start), '\n');
}

static Comparison compare_from(const Walk *texts, Span body, int start) {
    Comparison comparison = {.agreed = page_start_walk(texts, start), .page_start = start};
    Walk *walk = &comparison.agreed;
    const Rules *rules = walk->rules;
    walk_on(walk);
    walk_settle(walk);
    int rest = text_skip_blanks(walk->page, walk->page_at);
    bool is_all = walk_used_up_run(walk);
    comparison.page_is_covered = is_all ? (walk->page_at >= body.end || body.start == body.end) &&
                                              text_is_blank(walk->page, walk->page_at)
                                        : walk->page_at >= body.end;
    if (!walk->words)
        comparison.matches = is_all && body.start == body.end;
    else if (is_all && rules->within)
        comparison.matches = page_has_boundary(walk->page, walk->page_at);
    else
        comparison.matches = comparison.page_is_covered && (is_all || rules->partial);
    comparison.skipped_prompts =
        !rules->within && (start > text_skip_blanks(walk->page, 0) || rest < walk->page.length);
    return comparison;
}

Comparison compare_texts(Text run, Text page, const Rules *rules) {
    Span body = page_body(page, rules);
    Walk texts = {rules, run, page, .body_end = body.end};
    Spans places = {0};
    page_find_run(&texts, body, &places);
    Comparison comparison = compare_from(&texts, body, places.items[0].start);
    for (int i = 1; i < places.count && !comparison.matches; i++) {
        Comparison other = compare_from(&texts, body, places.items[i].start);
        comparison = other.matches ? other : comparison;
    }
    LIST_FREE(places);
    if (comparison.matches)
        return comparison;
    Walk walk = comparison.agreed;
    walk.run.length = walk.words ? text_trim_end(run, run.length) : run.length;
    if (walk.page_at <= body.end && comparison.page_start <= body.end)
        walk.page.length = body.end;
    if (!list_differences(&comparison, walk) && rules->partial && stops_behind_line(&walk)) {
        comparison.matches = true;
        comparison_free(&comparison);
    }
    return comparison;
}

void comparison_free(Comparison *comparison) {
    LIST_FREE(comparison->differences);
}

// Shows differences. A page's line may be endless, so only the part near the difference appears.

enum { SHOWN_DIFFERENCES = 4, SHOWN_LINES = 4, SHOWN_WIDTH = 84, CONTEXT = 28, MARGIN = 12 };

typedef struct {
    const char *label, *colour;
    Text text;
    Span span;
    int first_line;
} Side;

typedef struct {
    const Rules *rules;
    bool coloured;
    Side side, other;
    int word,
        counterpart; // the word of the span that was last looked at, and its like on the other side
    bool word_differs;
    Buffer *out;
} Painter;

static Text word_of(const Side *side, int at) {
    return text_part(side->text, at, at < side->span.end ? text_word_end(side->text, at) : at);
}

static void judge_word(Painter *painter) {
    Walk walk = {painter->rules, word_of(&painter->side, painter->word),
                 word_of(&painter->other, painter->counterpart), .words = 0};
    walk_on(&walk);
    painter->word_differs = !walk_used_up_run(&walk) || walk.page_at < walk.page.length;
}

// Within a difference, a word that stands at the same place on both sides is not marked.
static bool is_marked(Painter *painter, int at) {
    const Side *side = &painter->side;
    if (at < side->span.start || at >= side->span.end || text_is_blank(side->text, at))
        return false;
    if (at > painter->word && text_is_blank(side->text, at - 1)) {
        painter->word = at;
        painter->counterpart = text_next_word(painter->other.text, painter->counterpart);
        judge_word(painter);
    }
    return painter->word_differs;
}

static void paint(const Painter *painter, const char *codes) {
    if (painter->coloured)
        buffer_format(painter->out, "\033[%sm", codes);
}

// No control code of the page reaches the terminal. Returns the character's length.
static int add_character(Text text, int at, Buffer *out) {
    uint32_t character = 0;
    int length = utf8_read(text.bytes + at, text.length - at, &character);
    bool is_hidden = !length || (character >= 0x7f && character < 0xa0);
    utf8_add(out, is_hidden ? '?' : character < ' ' ? ' ' : character);
    return length ? length : 1;
}

// The part of a line that is shown: all of it, or some whole words around the difference.
static Span window_of(const Side *side, Span line) {
    Text text = side->text;
    Span window = {line.start, line.start + text_trim_end(text_part(text, line.start, line.end),
                                                          line.end - line.start)};
    if (text_count_characters(text_part(text, window.start, window.end)) <= SHOWN_WIDTH)
        return window;
    if (side->span.start - CONTEXT > line.start) {
        window.start = text_next_word(text, side->span.start - CONTEXT);
        window.start = MIN(window.start, side->span.start);
    }
    int end = side->span.end + CONTEXT;
    end = MIN(end, window.start + SHOWN_WIDTH);
    if (end < window.end)
        window.end = text_word_start(text, end) > side->span.start &&
                             text_word_start(text, end) > window.start
                         ? text_trim_end(text, text_word_start(text, end))
                         : end;
    return window;
}

static void add_line(Painter *painter, Span line, int number) {
    const Side *side = &painter->side;
    Span window = window_of(side, line);
    bool is_cut = window.start > line.start, was_marked = false;
    Buffer carets = {0};
    paint(painter, side->colour);
    size_t before = painter->out->length;
    buffer_format(painter->out, "%s %4d |%s", side->label, number, is_cut ? " ..." : "");
    buffer_format(&carets, "%*s", (int)(painter->out->length - before) + 1, "");
    buffer_add_string(painter->out, window.end > window.start ? " " : "");
    for (int at = window.start; at < window.end;) {
        bool marked = is_marked(painter, at);
        if (marked != was_marked)
            paint(painter, (was_marked = marked) ? "7" : "27");
        bool is_gap = side->span.start == side->span.end && at == side->span.start;
        buffer_add_byte(&carets, marked || is_gap ? '^' : ' ');
        at += add_character(side->text, at, painter->out);
    }
    paint(painter, "0");
    buffer_add_string(painter->out,
                      text_skip_blanks(side->text, window.end) < line.end ? " ...\n" : "\n");
    buffer_truncate(&carets, text_trim_end(text_of(&carets), (int)carets.length));
    if (carets.length && (!painter->coloured || side->span.start == side->span.end))
        buffer_format(painter->out, "%s\n", carets.bytes);
    buffer_free(&carets);
}

static void add_side(Painter painter, Side side, Side other) {
    painter.side = side;
    painter.other = other;
    painter.word = side.span.start;
    painter.counterpart = other.span.start;
    judge_word(&painter);
    Text text = side.text;
    if (text_skip_blanks(text, side.span.start) == text.length) {
        paint(&painter, side.colour);
        buffer_format(painter.out, "%s      | (%s)", side.label,
                      text_trim_end(text, text.length) ? "nothing more" : "nothing");
        paint(&painter, "0");
        buffer_add_byte(painter.out, '\n');
        return;
    }
    int at = text_line_start(text, side.span.start), end = text_trim_end(text, side.span.end);
    int number = side.first_line + text_count(text_part(text, 0, at), '\n');
    for (int shown = 0; !shown || at < end; shown++) {
        int left = at < end ? text_count(text_part(text, at, end), '\n') + 1 : 1;
        if (shown == SHOWN_LINES && left > 1) {
            buffer_format(painter.out, "%*s| (%d more lines)\n", MARGIN, "", left);
            break;
        }
        Span line = {at, text_line_end(text, at)};
        add_line(&painter, line, number++);
        at = line.end + 1;
    }
}

void comparison_show(const Comparison *comparison, DiffStyle style, Buffer *out) {
    const Walk *texts = &comparison->agreed;
    Painter painter = {.rules = texts->rules, .coloured = style.coloured, .out = out};
    int count = comparison->differences.count;
    for (int i = 0; i < count && i < SHOWN_DIFFERENCES; i++) {
        Difference difference = comparison->differences.items[i];
        Side page = {"- page", "31", texts->page, difference.page, style.page_line};
        Side run = {"+ run ", "32", texts->run, difference.run, 1};
        buffer_add_byte(out, '\n');
        add_side(painter, page, run);
        add_side(painter, run, page);
    }
    if (count > SHOWN_DIFFERENCES)
        buffer_format(out, "\n%s%d more not shown.\n", count == MOST_DIFFERENCES ? "At least " : "",
                      count - SHOWN_DIFFERENCES);
}
