// Standard input: the bytes of a stream, or a terminal's key presses decoded into the PC's keys.
#pragma once

#include <termios.h>

#include "pc/console.h"

typedef struct {
    int file;
    Console *console; // gets the keys
    bool is_terminal, has_begun, ended;
    Buffer bytes; // read from a stream, and used up to `at`
    size_t at;
    bool is_raw;
    bool has_answered, has_sixel; // when it was asked what it can do
    struct termios users_mode;
} Tty;

void tty_init(Tty *tty, int file, Console *console);
// Whether another job has the terminal. Reading it or changing its mode would then stop us.
bool tty_is_away(const Tty *tty);
// In raw mode a terminal gives each key at once, and does not echo it. One that is away keeps its
// mode.
void tty_set_raw(Tty *tty, bool raw);
// Reads from a file that is ready: a key in raw mode, and otherwise bytes.
void tty_read(Tty *tty);

// Whether more bytes could complete the first character.
bool is_partial_character(const char *text, size_t length);
