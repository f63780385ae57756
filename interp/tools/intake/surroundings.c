#include "tools/intake/surroundings.h"

#include <string.h>

#include "tools/intake/numbered.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

static void remove_bars(Draft *draft, DraftLine *line, bool *in_cell) {
    const char *start = skip_blanks(line->text), *end = strrchr(start, '|');
    if (!*in_cell && *start == '|')
        start = skip_blanks(start + 1), *in_cell = true;
    if (!*in_cell)
        return;
    *in_cell = !end || end < start || *skip_blanks(end + 1);
    *line = draft_cut(draft, line, (int)(start - line->text),
                      (int)(*in_cell ? strlen(line->text) : (size_t)(end - line->text)));
}

static bool is_fence(const DraftLine *line) {
    return !strncmp(skip_blanks(line->text), "```", 3);
}

static bool may_be_code(const char *text) {
    return numbered_starts_line(text) ||
           (is_statement_word(skip_blanks(text)) && parses(text, &dialect_ibasic));
}

// Unless some of it is code, since the fences may hold only the output.
static void remove_text_around_fences(Draft *draft) {
    int fences = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        fences += is_fence(line);
        if (fences % 2 == 0 && may_be_code(line->text))
            return;
    }
    bool is_inside = false;
    for (int i = 0; fences && fences % 2 == 0 && i < draft->lines.count; i++) {
        DraftLine *line = &draft->lines.items[i];
        is_inside ^= is_fence(line);
        if (!is_inside && !is_fence(line) && !is_empty(line->text)) {
            draft_count_repair(draft, REPAIR_TITLE, line, 1);
            line->text = "";
        }
    }
}

// Markdown's fences, and the bars of a table's cell, come along when a listing is copied.
void surroundings_remove(Draft *draft) {
    char first = '\0';
    bool in_cell = false;
    remove_text_around_fences(draft);
    LIST_EACH (DraftLine, line, draft->lines) {
        const char *text = skip_blanks(line->text);
        if (!first)
            first = *text;
        if (is_fence(line))
            line->text = "";
        else if (first == '|')
            remove_bars(draft, line, &in_cell);
    }
}

static size_t colour_code_length(const char *text) {
    size_t length = text[0] == '\x1b' && text[1] == '[' ? 2 + strspn(text + 2, DIGITS ";") : 0;
    return length && text[length] == 'm' ? length + 1 : 0;
}

// A string may hold such codes for ANSI.SYS, but no listing has one at the start of a line.
void surroundings_remove_colours(Draft *draft) {
    bool is_coloured = false;
    LIST_EACH (DraftLine, line, draft->lines)
        is_coloured = is_coloured || colour_code_length(skip_blanks(line->text));
    for (int i = 0; is_coloured && i < draft->lines.count; i++) {
        DraftLine *line = &draft->lines.items[i];
        char *plain = arena_allocate(&draft->texts, strlen(line->text) + 1), *end = plain;
        for (const char *at = line->text; *at;) {
            size_t length = colour_code_length(at);
            if (!length)
                *end++ = *at++;
            at += length;
        }
        draft_count_repair(draft, REPAIR_COLOUR, line, strcmp(plain, line->text) != 0);
        line->text = plain;
    }
}
