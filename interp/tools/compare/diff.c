// Shows differences. A page's line may be endless, so only the part near the difference appears.
#include "base/unicode.h"
#include "tools/compare/comparison.h"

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
        window.start = window.start < side->span.start ? window.start : side->span.start;
    }
    int end = side->span.end + CONTEXT;
    end = end < window.start + SHOWN_WIDTH ? end : window.start + SHOWN_WIDTH;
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
