#include "tools/prompt/manual.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "tools/intake/words.h"
#include "workspace/embedded.h"

static const struct {
    const char *path;
    Family family;
} pages[] = {
    {"docs/prompt.md", FAMILY_SHARED},
    {"docs/gw-basic.md", FAMILY_GW},
    {"docs/ibasic.md", FAMILY_IBASIC},
    {"docs/qbasic.md", FAMILY_QBASIC},
};

// Moves from the bar before a cell to the one after it. NULL if the row has no more.
static const char *read_cell(Manual *manual, const char **at) {
    if (**at != '|')
        return NULL;
    Buffer cell = {0};
    for (*at = skip_blanks(*at + 1); **at && !strchr("|\n", **at); ++*at) {
        *at += !strncmp(*at, "\\|", 2);
        buffer_add_byte(&cell, **at);
    }
    while (cell.length && cell.bytes[cell.length - 1] == ' ')
        buffer_truncate(&cell, cell.length - 1);
    const char *text = arena_text(&manual->texts, buffer_string(&cell), cell.length);
    buffer_free(&cell);
    return **at == '|' ? text : NULL;
}

// The inside of the first code span in a text, or NULL.
static const char *first_span(const char *text) {
    text = strchr(text, '`');
    return text && strchr(text + 1, '`') ? text + 1 : NULL;
}

static const char *next_span(const char *span) {
    return first_span(strchr(span, '`') + 1);
}

static void read_page(Manual *manual, const char *text, Family family) {
    bool in_table = false;
    for (const char *at = text; at; at = strchr(at, '\n')) {
        at += *at == '\n';
        ManualRow row = {.family = family, .syntax = read_cell(manual, &at)};
        row.meaning = read_cell(manual, &at);
        row.example = read_cell(manual, &at);
        in_table = row.syntax && row.example && (in_table || !strcmp(row.syntax, "Syntax"));
        if (in_table && first_span(row.syntax))
            LIST_PUSH(manual->rows, row);
    }
}

Manual manual_read(void) {
    Manual manual = {0};
    for (int i = 0; i < COUNT_OF(pages); i++)
        for (const EmbeddedFile *file = embedded_files; file->path; file++)
            if (!strcmp(file->path, pages[i].path))
                read_page(&manual, file->bytes, pages[i].family);
    return manual;
}

void manual_free(Manual *manual) {
    LIST_FREE(manual->rows);
    arena_free(&manual->texts);
}

// MID finds MID$ as well.
static bool is_at(const char *text, const char *words) {
    size_t length = strlen(words);
    return !strncasecmp(text, words, length) &&
           !(isalnum((unsigned char)words[length - 1]) &&
             (isupper((unsigned char)text[length]) || isdigit((unsigned char)text[length])));
}

bool manual_row_starts_with(const ManualRow *row, const char *words) {
    for (const char *span = first_span(row->syntax); span; span = next_span(span))
        if (!islower((unsigned char)*span) && is_at(span, words))
            return true;
    return false;
}

// The place after the first mention of the words from here on, or NULL.
static const char *after_mention(const char *at, const char *words) {
    for (; *at; at++)
        if ((!isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)*at)) &&
            !islower((unsigned char)*at) && is_at(at, words))
            return at + strlen(words);
    return NULL;
}

bool manual_row_mentions(const ManualRow *row, const char *words) {
    return after_mention(row->syntax + 1, words);
}

bool manual_row_has_in_order(const ManualRow *row, const char *words) {
    const char *at = row->syntax + 1;
    for (int length = 0; at && *(words = skip_blanks(words + length));) {
        length = MAX(first_word_length(words), 1);
        char *word = copy_text(words, length);
        at = after_mention(at, word);
        free(word);
    }
    return at;
}
