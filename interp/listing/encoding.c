#include "listing/encoding.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"

enum { CTRL_Z = 26, CONTROL_SYMBOLS = 0x2400, BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd };

static bool within(uint32_t value, uint32_t first, uint32_t last) {
    return value >= first && value <= last;
}

static bool acts_on_screen(uint32_t code) {
    return code == '\a' || within(code, '\t', '\r') || within(code, 28, 31);
}

uint32_t written_form(const Codepage *page, char byte) {
    unsigned char code = byte;
    return acts_on_screen(code) ? (uint32_t)CONTROL_SYMBOLS + code : page->glyph[code];
}

int take_written_form(Codepage *page, uint32_t character) {
    if (character < 128)
        return (int)character;
    if (acts_on_screen(character - CONTROL_SYMBOLS))
        return (int)character - CONTROL_SYMBOLS;
    int byte = codepage_take(page, character);
    return acts_on_screen(byte) ? codepage_lend(page, character) : byte;
}

const char *typewriter_form(uint32_t character) {
    if (within(character, u'“', u'‟') || character == u'″')
        return "\"";
    if (within(character, u'‘', u'‛') || character == u'′' || character == u'´')
        return "'";
    if (within(character, u'‐', u'―') || character == u'−')
        return "-";
    if (within(character, 0x2000, 0x200a) || character == 0xa0 || character == 0x202f ||
        character == 0x3000)
        return " ";
    if (within(character, 0x200b, 0x200f) || character == 0xad || character == 0x2060)
        return ""; // of no width
    return character == u'…' ? "..." : NULL;
}

// Without a mark, UTF-16 shows by its ASCII, in which every other byte is a NUL.
static bool decode_utf16(const char *bytes, size_t length, Buffer *utf8) {
    if (unicode_from_marked_utf16(bytes, length, utf8))
        return true;
    size_t plain[2] = {0}; // with the low byte first, and last
    for (size_t i = 0; i < length - length % 2; i++)
        plain[i % 2] += !bytes[i ^ 1] && (within(bytes[i], ' ', '~') || bytes[i] == '\n');
    bool is_big_endian = plain[1] > plain[0];
    return plain[is_big_endian] * 6 > length &&
           unicode_from(is_big_endian ? "UTF-16BE" : "UTF-16LE", bytes, length, utf8);
}

bool is_utf16(const char *bytes, size_t length) {
    Buffer text = {0};
    bool is_valid = decode_utf16(bytes, length, &text);
    buffer_free(&text);
    return is_valid;
}

// A few stray bytes, as an editor of the other kind leaves them, do not count against it.
static bool reads_as_utf8(const char *bytes, size_t length) {
    size_t sound = 0, stray = 0;
    for (size_t i = 0; i < length;) {
        uint32_t character = 0;
        int size = utf8_read(bytes + i, length - i, &character);
        if (character == BYTE_ORDER_MARK && !i)
            return true;
        sound += size > 1;
        stray += !size;
        i += size ? size : 1;
    }
    return sound >= stray * 4;
}

static Codepage windows_page(void) {
    Codepage page = {0};
    Buffer text = {0};
    for (int byte = 0; byte < 256; byte++) {
        buffer_truncate(&text, 0);
        page.glyph[byte] = byte < 128 ? byte : REPLACEMENT;
        if (byte > 127 && unicode_from("CP1252", &(char){(char)byte}, 1, &text))
            utf8_read(text.bytes, text.length, &page.glyph[byte]);
    }
    buffer_free(&text);
    return page;
}

// A byte above ASCII with what stands around it.
typedef struct {
    unsigned char before, byte, after;
    bool in_quotes;
    bool before_sign;  // a blank and a sign of arithmetic follow
    bool after_blank;  // its line has had an ordinary blank
    bool after_opener; // its line has had Windows's opening double quote
} Setting;

// How likely a character is in a setting. Only the difference between two readings counts.
static int plausibility(uint32_t character, Setting at) {
    bool by_letter = isalpha(at.before) || isalpha(at.after);
    bool by_small_letter = islower(at.before) || islower(at.after);
    bool is_word = character == u'à' || character == u'è' || character == u'é';
    if (is_word && !by_letter)
        return 1 + (at.before == ' ' && at.after == ' ' && !at.before_sign);
    if (within(character, u'À', u'ÿ') && character != u'×' && character != u'÷')
        return character < u'ß' && islower(at.before) ? 0 : 2 * by_letter + by_small_letter;
    if (within(character, u'─', u'■'))
        return at.before > 127 || at.after > 127 ? 3 : !by_letter;
    switch (character) {
    case REPLACEMENT: return -8;
    case u'”': return at.after_opener ? 8 : 0;
    case u'‘': return isalpha(at.before) ? 0 : 3;
    case u'’': return by_letter && !isalpha(at.before) ? 1 : 3;
    case u'–':
    case u'—': return at.in_quotes || by_small_letter ? 2 * !by_letter : 4;
    case 0xa0: return at.in_quotes || (by_small_letter && at.after_blank) ? 1 : 4;
    case u'¡':
    case u'¿': return 3 * (!isalpha(at.before) && isalpha(at.after));
    case u'°':
    case u'²': return isalnum(at.before) || isupper(at.after) ? 2 : 1;
    case u'£':
    case u'€':
    case u'©': return by_letter ? 0 : 2;
    default: return within(character, u'Γ', u'≥') && !by_letter; // Greek and mathematics
    }
}

static bool reads_as_windows(const unsigned char *bytes, size_t length, const Codepage *windows,
                             const Codepage *dos) {
    long lead = 0;
    Setting at = {0};
    for (size_t i = 0; i < length; i++) {
        at.before = at.byte;
        at.byte = bytes[i];
        at.before_sign = i + 2 < length && strchr("=+-*/<>(", bytes[i + 2]);
        at.after = i + 1 < length ? bytes[i + 1] : 0;
        if (at.byte > 127)
            lead +=
                plausibility(windows->glyph[at.byte], at) - plausibility(dos->glyph[at.byte], at);
        bool line_goes_on = at.byte != '\n' && at.byte != '\r';
        at.in_quotes = line_goes_on && at.in_quotes != (at.byte == '"');
        at.after_blank = line_goes_on && (at.after_blank || at.byte == ' ');
        at.after_opener = line_goes_on && (at.after_opener || windows->glyph[at.byte] == u'“');
    }
    return lead > 0;
}

static void add_bytes(const char *bytes, size_t length, Buffer *utf8) {
    const char *end = length ? memchr(bytes, CTRL_Z, length) : NULL;
    length = end ? (size_t)(end - bytes) : length;
    if (utf8_is_valid(bytes, length)) {
        buffer_add(utf8, bytes, length);
        return;
    }
    Codepage dos, windows = windows_page();
    codepage_init(&dos);
    bool is_utf8 = reads_as_utf8(bytes, length);
    bool is_dos =
        !is_utf8 && !reads_as_windows((const unsigned char *)bytes, length, &windows, &dos);
    for (size_t i = 0; i < length;) {
        unsigned char byte = bytes[i];
        uint32_t character = (is_dos && byte > 127 ? &dos : &windows)->glyph[byte];
        int size = is_utf8 ? utf8_read(bytes + i, length - i, &character) : 0;
        utf8_add(utf8, character);
        i += size ? size : 1;
    }
}

// GW-BASIC ends its lines with CR LF, and saves a line feed inside one as LF CR.
static void add_lines(const Buffer *text, Buffer *utf8) {
    const char *at = buffer_string(text), *end = at + text->length;
    const char *first_cr = memchr(at, '\r', text->length);
    bool ends_with_cr_lf = false, line_is_open = false;
    for (const char *c = first_cr; c && c < end && !ends_with_cr_lf; c++)
        ends_with_cr_lf = c[0] == '\r' && c[1] == '\n' && (c == at || c[-1] != '\n');
    while (at < end) {
        uint32_t character = 0;
        at += utf8_read(at, end - at, &character);
        if (character == '\n' && *at == '\r' && at[1] != '\n') {
            character = ends_with_cr_lf ? CONTROL_SYMBOLS + '\n' : '\n';
            at++;
        } else if (character == '\r') {
            at += at[0] == '\r' && at[1] == '\n'; // converted to DOS's line ends twice
            at += at[0] == '\n';
            character = '\n';
        } else if (character == 0x85 || within(character, 0x2028, 0x2029)) {
            character = '\n';
        }
        if (character && character != BYTE_ORDER_MARK) {
            utf8_add(utf8, character);
            line_is_open = character != '\n';
        }
    }
    if (line_is_open)
        buffer_add_byte(utf8, '\n');
}

void decode_text(const char *bytes, size_t length, Buffer *utf8) {
    Buffer text = {0};
    if (!decode_utf16(bytes, length, &text))
        add_bytes(bytes, length, &text);
    const char *end = memchr(buffer_string(&text), CTRL_Z, text.length);
    buffer_truncate(&text, end ? (size_t)(end - text.bytes) : text.length);
    add_lines(&text, utf8);
    buffer_free(&text);
}
