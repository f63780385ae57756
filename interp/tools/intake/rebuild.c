#include "tools/intake/rebuild.h"

#include "tools/intake/numbered.h"
#include "tools/intake/score.h"
#include "tools/intake/words.h"

static const char *doubt_at(const Place *place, bool starts_line, TokenKind open) {
    if (starts_line)
        return MAY_BELONG_ABOVE;
    if (place->column)
        return open == TOKEN_COMMENT
                   ? "this was read as part of a comment, but could start a line of its own"
                   : "this was read as part of the line, but could start a line of its own";
    return open == TOKEN_STRING
               ? "this string was wrapped here, and could have a blank more or less"
               : "the next line was joined on here, but could be one of its own, perhaps mistyped";
}

static DraftLine build_line(Draft *draft, const Place *first, const Place *end) {
    DraftLine line = {.file_line = first->line->file_line,
                      .file_column = first->line->file_column + first->column};
    draft_count_repair(draft, REPAIR_BREAKS, &line, first->column > 0);
    Buffer text = {0};
    for (const Place *place = first; place < end; place++) {
        bool starts = place == first, is_join = !starts && !place->column;
        TokenKind open =
            is_join || place->is_doubted ? score_line(draft, buffer_string(&text)).last : TOKEN_END;
        int joint = places_add_piece(&text, place, starts || place->is_tight, open);
        draft_count_repair(draft, REPAIR_WRAP, place->line, is_join);
        // Nothing that may be a statement goes into a comment in silence, unless the page's width
        // speaks for it.
        bool is_doubted =
            place->is_doubted || (is_join && open == TOKEN_COMMENT &&
                                  (!draft->dialect->numbered_lines ||
                                   number_of(place->line->text) > number_of(first->line->text)) &&
                                  !place->is_wrapped && !is_comment(place->line->text));
        if (is_doubted && !line.doubt && (!starts || place->column || first->starts_valid_line))
            line.doubt = doubt_at(place, starts, open), line.doubt_column = joint;
    }
    // No error will be reported before the run gets there, so say that the parser bore nothing out.
    if (draft->dialect->errors_wait && !first->starts_valid_line &&
        number_of(text.bytes) != NO_NUMBER &&
        (first->column || end->column || end[-1].line != first->line))
        line.doubt = "this line is not valid, so it may not have been restored rightly",
        line.doubt_column = 0;
    while (end->column && is_blank(text.bytes[text.length - 1]))
        buffer_truncate(&text, text.length - 1);
    line.text = arena_text(&draft->texts, text.bytes, text.length);
    buffer_free(&text);
    return line;
}

void rebuild_lines(Draft *draft, const Places *places) {
    DraftLines lines = {0};
    const DraftLine *old = draft->lines.items;
    for (const Place *first = places->items, *end = first;; first = end) {
        for (; old < (first->line ? first->line : &LIST_LAST(draft->lines) + 1); old++)
            if (is_empty(old->text))
                LIST_PUSH(lines, *old);
        if (!first->line)
            break;
        for (end++; end->line && !end->starts_line;)
            end++;
        LIST_PUSH(lines, build_line(draft, first, end));
        old = end[-1].line;
    }
    draft_replace_lines(draft, lines);
}
