// The source of input: the bytes of a stream, or a terminal's key presses as the PC's keys.
#pragma once

#include <termios.h>

#include "base/codepage.h"
#include "base/list.h"

typedef struct {
    int file;
    Codepage *codepage;
    bool is_terminal;
    bool has_begun, ended;
    Buffer bytes; // read from a stream, and used up to `at`
    size_t at;
    IntList keys; // typed on a terminal and not yet taken
    bool caps_lock;
    bool is_raw;
    struct termios users_mode;
} Keyboard;

void keyboard_init(Keyboard *keyboard, int file, Codepage *codepage);
void keyboard_free(Keyboard *keyboard);
// Whether another job has the terminal. Reading it or changing its mode would then stop us.
bool keyboard_is_away(const Keyboard *keyboard);
// In raw mode a terminal gives each key at once, and does not echo it. One that is away keeps its
// mode.
void keyboard_set_raw(Keyboard *keyboard, bool raw);
// Reads from a file that is ready: a key in raw mode, and otherwise bytes.
void keyboard_read(Keyboard *keyboard);
// Takes the first of the keys typed, of which there must be one.
int keyboard_take_key(Keyboard *keyboard);

// Takes the character at the start of some UTF-8 into the code page, and returns its length.
// A byte that is not UTF-8 stands for itself.
int typed_character(Codepage *codepage, const char *text, size_t length, int *character);
// Whether more bytes could complete the first character.
bool is_cut_short(const char *text, size_t length);
