#include "tools/compare/text.h"

#include <string.h>

int text_lower_byte(Text text, int at) {
    int byte = text_byte(text, at);
    bool is_accented =
        text_byte(text, at - 1) == 0xc3 && byte >= 0x80 && byte < 0x9f && byte != 0x97;
    return is_accented || (byte >= 'A' && byte <= 'Z') ? byte + 'a' - 'A' : byte;
}

int text_skip_blanks(Text text, int at) {
    while (at < text.length && text_is_blank(text, at))
        at++;
    return at;
}

int text_trim_end(Text text, int at) {
    while (at > 0 && text_is_blank(text, at - 1))
        at--;
    return at;
}

int text_word_start(Text text, int at) {
    while (!text_is_blank(text, at - 1))
        at--;
    return at;
}

int text_word_end(Text text, int at) {
    while (!text_is_blank(text, at))
        at++;
    return at;
}

int text_next_word(Text text, int at) {
    return text_skip_blanks(text, text_word_end(text, at));
}

int text_line_start(Text text, int at) {
    while (at > 0 && text.bytes[at - 1] != '\n')
        at--;
    return at;
}

int text_line_end(Text text, int at) {
    const char *end = memchr(text.bytes + at, '\n', text.length - at);
    return end ? (int)(end - text.bytes) : text.length;
}

int text_count(Text text, char byte) {
    int count = 0;
    for (int at = 0; at < text.length; at++)
        count += text.bytes[at] == byte;
    return count;
}

int text_count_characters(Text text) {
    int count = 0;
    for (int at = 0; at < text.length; at++)
        count += (text.bytes[at] & 0xc0) != 0x80;
    return count;
}

bool text_equals(Text a, Text b) {
    return a.length == b.length && !memcmp(a.bytes, b.bytes, a.length);
}
