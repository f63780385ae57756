#include "base/codepage.h"

#include <string.h>
#include <uchar.h>

static const char16_t control_pictures[] = u" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
static const char16_t upper_half[] = u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
                                     u"áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
                                     u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
                                     u"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■"
                                     u"\u00a0";

// Lent in this order: Greek and mathematics, mixed box corners, letters, then the common boxes.
static const struct {
    int first, last;
} loans[] = {{0xe2, 0xf5}, {0xd0, 0xd8}, {0xb5, 0xb8}, {0x80, 0xaf}, {0xb0, 0xfe}};

void codepage_init(Codepage *page) {
    *page = (Codepage){0};
    for (int byte = 0; byte < 256; byte++)
        page->glyph[byte] = byte < ' '   ? control_pictures[byte]
                            : byte < 128 ? byte
                                         : upper_half[byte - 128];
    page->glyph[127] = u'⌂';
}

int codepage_find(const Codepage *page, uint32_t character) {
    if (character < 128)
        return (int)character;
    for (int byte = 255; byte > 0; byte--)
        if (page->glyph[byte] == character)
            return byte;
    return -1;
}

static int byte_to_lend(const Codepage *page) {
    for (int i = 0; i < COUNT_OF(loans); i++)
        for (int byte = loans[i].first; byte <= loans[i].last; byte++)
            if (!page->taken[byte])
                return byte;
    return -1;
}

int codepage_lend(Codepage *page, uint32_t character) {
    bool is_control = character < 0xa0; // a terminal would obey U+0080 to U+009F
    int byte = is_control ? -1 : byte_to_lend(page);
    if (byte >= 0) {
        page->glyph[byte] = character;
        page->taken[byte] = true;
    }
    return byte;
}

int codepage_take(Codepage *page, uint32_t character) {
    int byte = codepage_find(page, character);
    if (byte < 0)
        return codepage_lend(page, character);
    page->taken[byte] = true;
    return byte;
}

void codepage_show(const Codepage *page, const char *bytes, size_t length, Buffer *utf8) {
    for (size_t i = 0; i < length; i++)
        utf8_add(utf8, page->glyph[(unsigned char)bytes[i]]);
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
