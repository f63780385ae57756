#include "listing/listing.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

int line_number_of(const char *text, int *body) {
    int at = (int)strspn(text, " \t"), number = 0;
    *body = 0;
    if (!isdigit((unsigned char)text[at]))
        return NO_NUMBER;
    for (; isdigit((unsigned char)text[at]); at++)
        if ((number = number * 10 + (text[at] - '0')) > 65535)
            return NO_NUMBER;
    *body = at;
    return number;
}

void listing_append(Listing *listing, Line line) {
    line.text = copy_string(line.text);
    LIST_PUSH(listing->lines, line);
}

void listing_store(Listing *listing, Line line) {
    int index = listing_seek(listing, line.number);
    listing_append(listing, line);
    Line *place = &listing->lines.items[index], *last = &LIST_LAST(listing->lines), copy = *last;
    if (place < last && place->number == line.number) {
        free(place->text);
        listing->lines.count--;
    } else {
        memmove(place + 1, place, (last - place) * sizeof *place);
    }
    *place = copy;
}

int listing_seek(const Listing *listing, int number) {
    int low = 0, high = listing->lines.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (listing->lines.items[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void listing_remove(Listing *listing, int first_index, int count) {
    if (count <= 0)
        return;
    Line *first = &listing->lines.items[first_index];
    for (int i = 0; i < count; i++)
        free(first[i].text);
    listing->lines.count -= count;
    memmove(first, first + count, (listing->lines.count - first_index) * sizeof *first);
}

Listing listing_copy(const Listing *listing) {
    Listing copy = {.name = listing->name ? copy_string(listing->name) : NULL,
                    .dialect = listing->dialect,
                    .codepage = listing->codepage};
    LIST_EACH (Line, line, listing->lines)
        listing_append(&copy, *line);
    return copy;
}

void listing_clear(Listing *listing) {
    listing_remove(listing, 0, listing->lines.count);
    LIST_FREE(listing->lines);
    free(listing->name);
    listing->name = NULL;
}

// Shows a diagnostic beside the line that it is about.

enum { EXCERPT_WIDTH = 160 };

static void add_text(const Listing *listing, const char *text, Buffer *out) {
    codepage_show(listing->codepage, text, strlen(text), out);
}

static void add_excerpt(const Listing *listing, const char *text, int column, Buffer *out) {
    int length = (int)strlen(text);
    column = MIN(column, length);
    int first = column < EXCERPT_WIDTH - 20 ? 0 : column - EXCERPT_WIDTH / 2;
    int end = MIN(length, first + EXCERPT_WIDTH);
    const char *margin = first ? "  ..." : "  ";
    buffer_add_string(out, margin);
    for (int i = first; i < end; i++)
        codepage_show(listing->codepage, strchr("\t\n\r", text[i]) ? " " : text + i, 1, out);
    buffer_format(out, "%s\n%*s^\n", end < length ? "..." : "",
                  (int)strlen(margin) + column - first, "");
}

void listing_describe(const Listing *listing, const Diagnostic *diagnostic, Buffer *out) {
    static const char *const severities[] = {"note", "warning", "error"};
    Position where = diagnostic->where;
    const Line *line = where.line >= 0 ? &listing->lines.items[where.line] : NULL;
    if (listing->name && (!line || line->file_line)) {
        utf8_add_plain(out, listing->name);
        if (line)
            buffer_format(out, ":%d:%d", line->file_line, line->file_column + where.column + 1);
        buffer_add_string(out, ": ");
    }
    buffer_format(out, "%s: ", severities[diagnostic->severity]);
    add_text(listing, diagnostic->message, out);
    buffer_add_byte(out, '\n');
    if (line)
        add_excerpt(listing, line->text, where.column, out);
    if (diagnostic->hint) {
        buffer_add_string(out, "  hint: ");
        add_text(listing, diagnostic->hint, out);
        buffer_add_byte(out, '\n');
    }
}

void listing_describe_all(const Listing *listing, const Diagnostics *diagnostics, int most,
                          Buffer *out) {
    int errors = diagnostics_count_errors(diagnostics);
    int room[2] = {most - errors, most}; // for the others, and for errors
    LIST_EACH (Diagnostic, each, diagnostics->list)
        if (room[each->severity == SEVERITY_ERROR]-- > 0)
            listing_describe(listing, each, out);
    if (diagnostics->list.count <= most)
        return;
    Diagnostics rest = {0};
    listing_describe(listing,
                     diagnose(&rest, SEVERITY_NOTE, NOWHERE,
                              "%d more not shown; 'typein check --all' shows every one",
                              diagnostics->list.count - most),
                     out);
    diagnostics_free(&rest);
}

void report_diagnostics(const Listing *listing, Diagnostics *diagnostics) {
    Buffer text = {0};
    listing_describe_all(listing, diagnostics, MOST_SHOWN, &text);
    fputs(buffer_string(&text), stderr);
    buffer_free(&text);
    diagnostics_free(diagnostics);
}
