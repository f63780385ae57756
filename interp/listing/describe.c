// Shows a diagnostic beside the line that it is about.
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"
#include "listing/listing.h"

enum { EXCERPT_WIDTH = 160 };

static void add_text(const Listing *listing, const char *text, Buffer *out) {
    codepage_show(listing->codepage, text, strlen(text), out);
}

static void add_excerpt(const Listing *listing, const char *text, int column, Buffer *out) {
    int length = (int)strlen(text);
    column = column < length ? column : length;
    int first = column < EXCERPT_WIDTH - 20 ? 0 : column - EXCERPT_WIDTH / 2;
    int end = length < first + EXCERPT_WIDTH ? length : first + EXCERPT_WIDTH;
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
