// Shows a diagnostic beside the line that it is about.
#include <string.h>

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

void listing_report(const Listing *listing, const Diagnostic *diagnostic, FILE *stream) {
    static const char *const severities[] = {"note", "warning", "error"};
    Position where = diagnostic->where;
    const Line *line = where.line >= 0 ? &listing->lines.items[where.line] : NULL;
    Buffer out = {0};
    if (listing->name && (!line || line->file_line)) {
        utf8_add_plain(&out, listing->name);
        if (line)
            buffer_format(&out, ":%d:%d", line->file_line, line->file_column + where.column + 1);
        buffer_add_string(&out, ": ");
    }
    buffer_format(&out, "%s: ", severities[diagnostic->severity]);
    add_text(listing, diagnostic->message, &out);
    buffer_add_byte(&out, '\n');
    if (line)
        add_excerpt(listing, line->text, where.column, &out);
    if (diagnostic->hint) {
        buffer_add_string(&out, "  hint: ");
        add_text(listing, diagnostic->hint, &out);
        buffer_add_byte(&out, '\n');
    }
    fputs(out.bytes, stream);
    buffer_free(&out);
}
