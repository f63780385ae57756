#include "base/item.h"

#include <stdio.h>
#include <string.h>

static int next(ItemSource *source, bool takes) {
    if (source->next)
        return source->next(source->context, takes);
    int byte = source->text < source->end ? (unsigned char)*source->text : EOF;
    source->text += takes && byte != EOF;
    return byte;
}

static bool is_among(int byte, const char *set) {
    return byte > 0 && strchr(set, byte);
}

static bool ends_line(const ItemSource *source, int byte) {
    return (byte == '\r' && source->line_ends) || (byte == '\n' && source->line_ends == LINES_ANY);
}

// A blank or a quote may be followed by the real separator.
static void take_separator(ItemSource *source, int last, Item *item) {
    if (last == ' ' || last == '"') {
        while (is_among(last = next(source, false), source->blanks))
            next(source, true);
        item->has_junk = last != EOF && last != ',' && !ends_line(source, last);
        if (last != EOF && !item->has_junk)
            next(source, true);
    }
    if (last == '\r' && next(source, false) == '\n')
        next(source, true);
    item->has_comma = last == ',';
}

Item item_read(ItemSource *source, ItemKind kind, Buffer *text) {
    buffer_truncate(text, 0);
    int byte = next(source, true);
    while (kind != ITEM_LINE && is_among(byte, source->blanks))
        byte = next(source, true);
    Item item = {.is_missing = byte == EOF, .is_quoted = byte == '"' && kind == ITEM_STRING};
    if (item.is_quoted)
        byte = next(source, true);
    const char *stops = item.is_quoted        ? "\""
                        : kind == ITEM_STRING ? ","
                        : kind == ITEM_NUMBER ? ", "
                                              : "";
    for (int previous = 0; byte != EOF; previous = byte, byte = next(source, true)) {
        bool continues =
            source->line_ends == LINES_DOS && (byte == '\n' || (byte == '\r' && previous == '\n'));
        if (is_among(byte, stops) || (!item.is_quoted && !continues && ends_line(source, byte))) {
            take_separator(source, byte, &item);
            break;
        }
        if (byte && (!continues || item.is_quoted || kind == ITEM_LINE))
            buffer_add_byte(text, byte);
        if (source->longest && text->length == source->longest)
            break;
    }
    while (kind == ITEM_STRING && !item.is_quoted && text->length &&
           is_among(text->bytes[text->length - 1], source->padding))
        buffer_truncate(text, text->length - 1);
    return item;
}
