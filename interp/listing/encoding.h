// Text files of any encoding to UTF-8, and between UTF-8 and the bytes of a code page.
#pragma once

#include "base/codepage.h"

enum { HARD_SPACE = 0xff }; // in code page 437

bool is_utf16(const char *bytes, size_t length);
// Adds the text up to any Ctrl-Z, without NULs or a byte-order mark. Every line ends with LF.
void decode_text(const char *bytes, size_t length, Buffer *utf8);

// How a byte is written in a listing: as its glyph, but a control code that moves the cursor or
// rings the bell as Unicode's symbol for it, which leaves • and ▲ free to mean what they show.
uint32_t written_form(const Codepage *page, char byte);
// The reverse, which takes the byte or borrows one. -1 when all are taken.
int take_written_form(Codepage *page, uint32_t character);

// The ASCII that a typesetter's quote, dash or space replaced, or NULL for any other character.
const char *typewriter_form(uint32_t character);
