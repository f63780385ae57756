#include "host/window_keys.h"

#include "base/memory.h"
#include "pc/keys.h"

#if HAS_SDL

// SDL numbers the keys as USB does. These are the PC's scan codes in that order.
// clang-format off
static const unsigned char scan_codes[] = {
    [SDL_SCANCODE_CAPSLOCK] = 58,
    [SDL_SCANCODE_F1] = 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 87, 88,
    [SDL_SCANCODE_SCROLLLOCK] = 70,
    [SDL_SCANCODE_INSERT] = 82, 71, 73, 83, 79, 81, // Home, Page Up, Delete, End, Page Down
    [SDL_SCANCODE_RIGHT] = 77, 75, 80, 72,          // left, down, up
    [SDL_SCANCODE_NUMLOCKCLEAR] = 69, 53, 55, 74, 78, 28,             // / * - + Enter
    [SDL_SCANCODE_KP_1] = 79, 80, 81, 75, 76, 77, 71, 72, 73, 82, 83, // to 9, then 0 and the point
    [SDL_SCANCODE_LCTRL] = SCAN_CONTROL, SCAN_LEFT_SHIFT, SCAN_ALT,
    [SDL_SCANCODE_RCTRL] = SCAN_CONTROL, SCAN_RIGHT_SHIFT, SCAN_ALT,
};
// clang-format on

int window_keys_scan_code(SDL_Keysym pressed) {
    static const char typing[] = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\b\t -=[]\\\\;'`,./";
    int place = pressed.scancode;
    if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_SLASH)
        return key_scan_code(typing[place - SDL_SCANCODE_A]);
    return place < COUNT_OF(scan_codes) ? scan_codes[place] : 0;
}

// The key without Shift, Alt and Ctrl.
static int plain_key(SDL_Keysym pressed) {
    int place = pressed.scancode, extended = EXTENDED_KEY + window_keys_scan_code(pressed);
    if (place >= SDL_SCANCODE_KP_1 && place <= SDL_SCANCODE_KP_PERIOD) // Shift reverses Num Lock
        return !(pressed.mod & KMOD_NUM) == !(pressed.mod & KMOD_SHIFT) ? extended : NO_KEY;
    if ((place >= SDL_SCANCODE_F1 && place <= SDL_SCANCODE_F10) ||
        (place >= SDL_SCANCODE_INSERT && place <= SDL_SCANCODE_UP))
        return extended;
    switch (pressed.sym) {
    case SDLK_F11: return KEY_F11;
    case SDLK_F12: return KEY_F12;
    case SDLK_KP_ENTER: return '\r';
    case SDLK_PAUSE:
    case SDLK_CANCEL: return pressed.mod & KMOD_CTRL ? KEY_BREAK : NO_KEY;
    default: return pressed.sym > 0 && pressed.sym <= '~' ? pressed.sym : NO_KEY;
    }
}

// Only the left Alt counts, since many layouts need the right one for characters.
int window_keys_key(SDL_Keysym pressed) {
    int key = key_modified(plain_key(pressed), (pressed.mod & KMOD_SHIFT ? WITH_SHIFT : 0) |
                                                   (pressed.mod & KMOD_LALT ? WITH_ALT : 0) |
                                                   (pressed.mod & KMOD_CTRL ? WITH_CONTROL : 0));
    return key >= ' ' && key < EXTENDED_KEY ? NO_KEY : key;
}

#endif
