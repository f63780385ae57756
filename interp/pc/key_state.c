// IBasic's GETKEYSTATE, which asks whether a key is down.
//
// It takes its keys as INKEY$ does, so that they may come from a pipe or a recording. Those tell of
// no release. So a key counts as down for one round of the program's questions, which is over when
// a question comes again. A key that no question names is left for INKEY$ until then.
// Shift, Ctrl and Alt give no key, so their state comes from the controls.
#include "pc/controls.h"
#include "pc/keyboard.h"
#include "runtime/builtins.h"

// Windows's code for each button, at its scan code.
static const unsigned char virtual_keys[] =
    "\0\0331234567890\275\273\b\tQWERTYUIOP\333\335\r\021ASDFGHJKL\272\336\300\020\334"
    "ZXCVBNM\274\276\277\020\0\022 \0pqrstuvwxy\0\0$&!\0%\0'\0#(\"-.";

static bool is_down(Runtime *runtime, int code) {
    int held = keyboard_scan_code(runtime->console->keyboard.held_key);
    bool is_modifier = code >= 16 && code <= 18;
    for (int scan_code = 0; code && scan_code < COUNT_OF(virtual_keys); scan_code++)
        if (virtual_keys[scan_code] == code &&
            (is_modifier ? controls_key_is_down(runtime, scan_code) : scan_code == held))
            return true;
    return false;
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
    result->integer = is_down(runtime, code);
    keyboard->held_is_unread &= !result->integer;
}

const Builtin key_state_builtins[] = {
    {KEYWORD_GETKEYSTATE, FAMILY_IBASIC, "i:i", key_state},
    {0},
};
