// IBasic's GETKEYSTATE, which asks whether a key is down.
//
// It takes its keys as INKEY$ does, so that they may come from a pipe or a recording. Those tell of
// no release. So a key counts as down for one round of the program's questions, which is over when
// a question comes again. A key that no question names is left for INKEY$ until then.
#include "pc/keyboard.h"
#include "runtime/builtins.h"

// Windows's code for the button that gives a key, or 0.
static int virtual_key_code(int key) {
    // Each stands at its scan code.
    static const unsigned char codes[] =
        "\0\0331234567890\275\273\b\tQWERTYUIOP\333\335\r\0ASDFGHJKL\272\336\300\0\334"
        "ZXCVBNM\274\276\277\0\0\0 \0pqrstuvwxy\0\0$&!\0%\0'\0#(\"-.";
    int scan_code = keyboard_scan_code(key);
    return scan_code < COUNT_OF(codes) ? codes[scan_code] : 0;
}

BUILTIN(key_state) {
    Keyboard *keyboard = &runtime->console->keyboard;
    int code = runtime_require(runtime, args[0].integer, 0, 255, "the key's code");
    if (!keyboard->held_key || keyboard->was_asked[code]) {
        keyboard->held_key = 0;
        keyboard->held_is_unread = false;
        keyboard_poll(runtime);
    }
    keyboard->was_asked[code] = true;
    result->integer = code && code == virtual_key_code(keyboard->held_key);
    keyboard->held_is_unread &= !result->integer;
}

const Builtin key_state_builtins[] = {
    {KEYWORD_GETKEYSTATE, FAMILY_IBASIC, "i:i", key_state},
    {0},
};
