#include "base/unicode.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "base/type.h"

bool unicode_from(const char *encoding, const char *bytes, size_t length, Buffer *utf8) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 3 * length;
    char *text = allocate(room, 1), *end = text, *source = (char *)bytes;
    bool is_valid =
        iconv(converter, &source, &length, &end, &room) != (size_t)-1 || errno == EINVAL;
    if (is_valid)
        buffer_add(utf8, text, end - text);
    free(text);
    iconv_close(converter);
    return is_valid;
}

// GW-BASIC's own files can start with the same two bytes. But a tokenised one ends in NULs, and a
// protected one is noise, without a blank, a digit or a line end.
bool unicode_from_marked_utf16(const char *bytes, size_t length, Buffer *utf8) {
    const char *encoding = length < 2                      ? NULL
                           : !memcmp(bytes, "\xff\xfe", 2) ? "UTF-16LE"
                           : !memcmp(bytes, "\xfe\xff", 2) ? "UTF-16BE"
                                                           : NULL;
    Buffer text = {0};
    bool is_text = encoding && unicode_from(encoding, bytes + 2, length - 2, &text) &&
                   strlen(buffer_string(&text)) == text.length &&
                   (!text.length || strpbrk(text.bytes, " \r\n0123456789"));
    if (is_text)
        buffer_add(utf8, text.bytes, text.length);
    buffer_free(&text);
    return is_text;
}

void utf8_add(Buffer *buffer, uint32_t character) {
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    if (character < 0x80) {
        buffer_add_byte(buffer, (int)character);
        return;
    }
    int followers = 1 + (character >= 0x800) + (character >= 0x10000);
    buffer_add_byte(buffer, leads[followers] | (int)(character >> 6 * followers));
    while (followers--)
        buffer_add_byte(buffer, 0x80 | (int)(character >> 6 * followers & 0x3f));
}

int utf8_read(const char *bytes, size_t length, uint32_t *character) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    unsigned lead = length ? (unsigned char)bytes[0] : 0x80;
    if (lead < 0x80) {
        *character = lead;
        return 1;
    }
    int followers = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    if ((lead & 0xc0) == 0x80 || lead > 0xf4 || (size_t)followers >= length)
        return 0;
    uint32_t code = lead & (0x3fU >> followers);
    for (int i = 1; i <= followers; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    if (code < least[followers] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return 0;
    *character = code;
    return followers + 1;
}

void utf8_add_plain(Buffer *buffer, const char *text) {
    for (size_t left = strlen(text); left;) {
        uint32_t character = 0;
        int length = utf8_read(text, left, &character);
        bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
        utf8_add(buffer, is_control ? '?' : character);
        text += length ? length : 1;
        left -= length ? length : 1;
    }
}

bool utf8_is_valid(const char *bytes, size_t length) {
    for (size_t at = 0, size; at < length; at += size)
        if (!(size = utf8_read(bytes + at, length - at, &(uint32_t){0})))
            return false;
    return true;
}
