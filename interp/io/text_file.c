#include "io/text_file.h"

#include <string.h>

#include "base/unicode.h"

// Within so many bytes, a file with the PC's line ends has had one.
enum { FIRST_LINE_LIMIT = 4096 };

static bool is_ascii(const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (bytes[i] & 0x80)
            return false;
    return true;
}

bool text_file_is_text(const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)bytes[i] < ' ' &&
            (!bytes[i] || !strchr("\a\t\n\v\f\r\x1a\x1b", bytes[i])))
            return false;
    return true;
}

TextForm text_file_examine(const Buffer *bytes, Buffer *utf8) {
    TextForm form = {.is_utf16 = unicode_from_marked_utf16(bytes->bytes, bytes->length, utf8)};
    const char *text = buffer_string(form.is_utf16 ? utf8 : bytes);
    size_t length = form.is_utf16 ? utf8->length : bytes->length;
    size_t mark = strncmp(text, UTF8_MARK, strlen(UTF8_MARK)) ? 0 : strlen(UTF8_MARK);
    const char *end = memchr(text, END_MARK, length);
    // An editor that is given an old file keeps its Ctrl-Z, but ends that line too.
    bool is_modern =
        (!end || !strcmp(end + 1, "\n") || !strcmp(end + 1, "\r\n")) && !memchr(text, '\0', length);
    length = end ? (size_t)(end - text) : length;

    form.has_mark = form.is_utf16 || mark;
    form.lf_ends_line = is_modern || ((!end || length >= FIRST_LINE_LIMIT) &&
                                      !memchr(text, '\r', MIN(length, FIRST_LINE_LIMIT)));
    form.is_unicode =
        form.is_utf16 ||
        ((mark || (is_modern && !is_ascii(text, length) && text_file_is_text(text, length))) &&
         utf8_is_valid(text, length));
    if (form.is_unicode && !form.is_utf16)
        buffer_add(utf8, text + mark, length - mark);
    return form;
}

// The characters that the page has are taken first, so that none of them is lent and then missed.
bool text_file_decode(Codepage *page, const Buffer *utf8, Buffer *bytes) {
    Codepage trial = *page;
    for (int is_second = 0; is_second < 2; is_second++) {
        for (size_t at = 0; at < utf8->length;) {
            uint32_t character = 0;
            at += utf8_read(utf8->bytes + at, utf8->length - at, &character);
            int byte = codepage_find(&trial, character);
            if (is_second || byte > 127)
                byte = character > 127 && byte >= 0 && byte < 128
                           ? codepage_lend(&trial, character)
                           : codepage_take(&trial, character);
            if (is_second && byte < 0)
                return false;
            if (is_second)
                buffer_add_byte(bytes, byte);
        }
    }
    *page = trial;
    return true;
}

void text_file_encode(const Codepage *page, const char *bytes, size_t length, Buffer *utf8) {
    for (const unsigned char *at = (const unsigned char *)bytes; length--; at++)
        utf8_add(utf8, *at < 128 ? *at : page->glyph[*at]);
}
