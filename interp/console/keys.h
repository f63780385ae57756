// The keyboard, key by key.
#pragma once

#include "console/console.h"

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
    KEY_F11 = EXTENDED_KEY + 133,
};

// The scan code of the button that gives a key on a US keyboard, or 0.
int key_scan_code(int key);

// Whether keys come from a person, so that waiting can bring one.
bool console_has_keyboard(const Console *console);
// INKEY$. Gives NO_KEY if none is there, with CONSOLE_NO_INPUT if none can ever come.
ConsoleStatus console_poll_key(Console *console, int *key);
// Waits until a poll would find something, or the time is up. It may be INFINITY.
ConsoleStatus console_await_key(Console *console, double seconds);

// These three concern only keys typed ahead on a terminal.
bool console_has_typed_ahead(Console *console);
void console_drop_typed_ahead(Console *console);
// Offers each key to `take`, and removes those that it accepts.
void console_filter_keys(Console *console, bool (*take)(void *context, int key), void *context);

// With Caps Lock, letters from a terminal arrive as capitals.
void console_set_caps_lock(Console *console, bool locked);
