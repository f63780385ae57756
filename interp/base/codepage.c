#include "base/codepage.h"

#include "base/unicode.h"

static const uint_least16_t control_pictures[] = u" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
static const uint_least16_t upper_half[] = u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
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

bool codepage_is_lent(const Codepage *page, unsigned char byte) {
    return byte > 127 && page->glyph[byte] != upper_half[byte - 128];
}

void codepage_show(const Codepage *page, const char *bytes, size_t length, Buffer *utf8) {
    for (size_t i = 0; i < length; i++)
        utf8_add(utf8, page->glyph[(unsigned char)bytes[i]]);
}

int typed_character(Codepage *codepage, const char *text, size_t length, int *character) {
    uint32_t code = 0;
    int used = utf8_read(text, length, &code);
    *character = used ? codepage_take(codepage, code) : (unsigned char)*text;
    if (*character < 0)
        *character = '?';
    return used ? used : 1;
}

void codepage_take_all(Codepage *page, const char *utf8, size_t length, Buffer *bytes) {
    for (size_t at = 0; at < length;) {
        int character = 0;
        at += typed_character(page, utf8 + at, length - at, &character);
        buffer_add_byte(bytes, character);
    }
}
