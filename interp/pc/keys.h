// The PC's keys, as a program gets them, and the scan codes of their buttons.
#pragma once

// A key is a character of the code page, or EXTENDED_KEY plus a scan code.
enum {
    NO_KEY = -1,
    KEY_ESCAPE = 27,
    EXTENDED_KEY = 0x100,
    KEY_BACK_TAB = EXTENDED_KEY + 15,
    KEY_F1 = EXTENDED_KEY + 59,
    KEY_F10 = EXTENDED_KEY + 68,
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

// The scan codes of the keys that only modify others.
enum { SCAN_CONTROL = 29, SCAN_LEFT_SHIFT = 42, SCAN_RIGHT_SHIFT = 54, SCAN_ALT = 56 };
enum { WITH_SHIFT = 1, WITH_ALT = 2, WITH_CONTROL = 4 };

// The scan code of the button that gives a key on a US keyboard, or 0.
int key_scan_code(int key);
// What a key becomes while Shift, Alt or Ctrl is held. A character has had its Shift already.
int key_modified(int key, int modifiers);
// A key as INKEY$ gives it: an extended one is a NUL and its scan code. Returns how many bytes.
int key_bytes(int key, char bytes[2]);
