// Inside typein a character is one byte of the PC's code page 437, so LEN and MID$ count
// characters. A character that the page lacks borrows a rarely used byte, and prints as written.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

typedef struct {
    uint32_t glyph[256]; // what each byte looks like; control codes have their PC pictures
    bool taken[256];     // the byte stands for a character that was met, and is not for loan
} Codepage;

void codepage_init(Codepage *page);
// The byte that stands for a character, or -1 if none does. ASCII stands for itself.
int codepage_find(const Codepage *page, uint32_t character);
// Gives a character a byte that nothing has taken. -1 when all are taken.
int codepage_lend(Codepage *page, uint32_t character);
// As codepage_find, but takes the byte, and borrows one if need be. -1 when all are taken.
int codepage_take(Codepage *page, uint32_t character);
// Takes the character at the start of some UTF-8, and returns its length. A byte that is not UTF-8
// stands for itself, and ? for a character that finds no room.
int typed_character(Codepage *codepage, const char *text, size_t length, int *character);
void codepage_take_all(Codepage *page, const char *utf8, size_t length, Buffer *bytes);
// Whether the byte has been lent, and so no longer means what it does in code page 437.
bool codepage_is_lent(const Codepage *page, unsigned char byte);
// Adds the glyphs as UTF-8. No control code gets through.
void codepage_show(const Codepage *page, const char *bytes, size_t length, Buffer *utf8);
