// Unicode text. Outside a listing and its strings, all text in typein is UTF-8.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

#define UTF8_MARK "\xef\xbb\xbf" // the byte-order mark

// Adds the text, given in an encoding that iconv knows. Returns false if it is not valid in that;
// a last character that is cut short does not count.
bool unicode_from(const char *encoding, const char *bytes, size_t length, Buffer *utf8);
// Adds the text, without its byte-order mark, if the bytes are UTF-16 with such a mark.
bool unicode_from_marked_utf16(const char *bytes, size_t length, Buffer *utf8);

void utf8_add(Buffer *buffer, uint32_t character);

// Returns the length of the character at the start, or 0 if it is malformed or cut short.
int utf8_read(const char *bytes, size_t length, uint32_t *character);

// Adds a stranger's text, such as a file's name, with ? for control codes and malformed bytes.
void utf8_add_plain(Buffer *buffer, const char *text);

bool utf8_is_valid(const char *bytes, size_t length);
