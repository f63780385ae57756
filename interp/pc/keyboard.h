// The PC's keyboard: its keys, those that wait in its buffer, and the function keys' texts.
#pragma once

#include "pc/console.h"

// A key is a character of the code page, or EXTENDED_KEY plus a scan code.
enum {
    NO_KEY = -1,
    KEY_ESCAPE = 27,
    EXTENDED_KEY = 0x100,
    KEY_BACK_TAB = EXTENDED_KEY + 15,
    KEY_F1 = EXTENDED_KEY + 59,
    KEY_HOME = EXTENDED_KEY + 71,
    KEY_UP = EXTENDED_KEY + 72,
    KEY_PAGE_UP = EXTENDED_KEY + 73,
    KEY_LEFT = EXTENDED_KEY + 75,
    KEY_RIGHT = EXTENDED_KEY + 77,
    KEY_END = EXTENDED_KEY + 79,
    KEY_DOWN = EXTENDED_KEY + 80,
    KEY_PAGE_DOWN = EXTENDED_KEY + 81,
    KEY_INSERT = EXTENDED_KEY + 82,
    KEY_DELETE = EXTENDED_KEY + 83,
    KEY_SHIFT_F1 = EXTENDED_KEY + 84,
    KEY_CONTROL_F1 = EXTENDED_KEY + 94,
    KEY_ALT_F1 = EXTENDED_KEY + 104,
    KEY_ALT_1 = EXTENDED_KEY + 120,
    KEY_ALT_MINUS = EXTENDED_KEY + 130,
    KEY_ALT_EQUALS = EXTENDED_KEY + 131,
    KEY_F11 = EXTENDED_KEY + 133,
    KEY_F12 = EXTENDED_KEY + 134,
};

enum { WITH_SHIFT = 1, WITH_ALT = 2, WITH_CONTROL = 4 };

// The scan code of the button that gives a key on a US keyboard, or 0.
int keyboard_scan_code(int key);
// What a key becomes while Shift, Alt or Ctrl is held. A character has had its Shift already.
int keyboard_modify(int key, int modifiers);

// For a source with a real keyboard. A key must be waiting before one is taken. The keys that
// change the speed do not reach a paced program.
void keyboard_press(Console *console, int key);
bool keyboard_has_key(const Keyboard *keyboard);
int keyboard_take_key(Console *console);

// These three concern only the keys that a person has typed ahead.
bool keyboard_has_typed_ahead(Console *console);
void keyboard_discard(Console *console);
// Offers each key to `take`, and removes those that it accepts.
void keyboard_filter(Keyboard *keyboard, bool (*take)(void *context, int key), void *context);

// Takes the next key, if there is one, as the held key. A program that only polls is made to rest.
void keyboard_poll(Runtime *runtime);
// Waits for one key, without echo. An extended key comes as a NUL and then its scan code.
char keyboard_read_byte(Runtime *runtime);
