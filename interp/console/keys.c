// Single keys, from a hook, a terminal or a stream.
#include "console/keys.h"

#include <math.h>
#include <termios.h>

#include "base/unicode.h"
#include "console/signals.h"
#include "console/state.h"

static const double LOOK_INTERVAL = 0.001; // asking the terminal costs far more than a statement
// A pipe's writer may only be slow to start. Waiting for it keeps a run repeatable.
static const double STREAM_PATIENCE = 0.5;

bool console_has_keyboard(const Console *console) {
    return console->keyboard.is_terminal && !console->hooks.read_key;
}

void console_set_caps_lock(Console *console, bool locked) {
    console->keyboard.caps_lock = locked;
}

void console_report_typed(Console *console, const char *bytes, size_t length) {
    if (!console->hooks.typed)
        return;
    Buffer text = {0};
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        utf8_add(&text, byte == '\r' ? '\n' : byte < 128 ? byte : console->codepage->glyph[byte]);
    }
    console->hooks.typed(console->hooks.context, buffer_string(&text), text.length);
    buffer_free(&text);
}

// Reads what has been typed by now. Signals stay pending.
static void look(Console *console) {
    double now = steady_seconds();
    if (now < console->next_look)
        return;
    console->next_look = now + LOOK_INTERVAL;
    console_hold_terminal(console);
    if (!console->keyboard.ended && console->keyboard.is_raw &&
        signals_wait(console->keyboard.file, 0) && !keyboard_is_away(&console->keyboard)) {
        keyboard_read(&console->keyboard);
        console->next_look = now;
    }
}

static bool has_typed_key(const Console *console) {
    return console->keyboard.keys.count || console->expanded < console->expansion.length;
}

// A function key types its text, if the program gave it one.
static int take_typed_key(Console *console) {
    if (console->expanded == console->expansion.length) {
        int key = keyboard_take_key(&console->keyboard);
        if (key < KEY_F1 || key >= KEY_F1 + SOFT_KEYS)
            return key;
        const SoftKey *soft = &console->screen.soft_keys[key - KEY_F1];
        if (!soft->redefined || !soft->length)
            return key;
        console->expansion = *soft;
        console->expanded = 0;
    }
    return (unsigned char)console->expansion.text[console->expanded++];
}

ConsoleStatus console_next_key(Console *console, int *key) {
    ConsoleStatus status = CONSOLE_OK;
    while (status == CONSOLE_OK && !has_typed_key(console))
        status = console_await_input(console, INFINITY, true);
    if (status == CONSOLE_OK)
        *key = take_typed_key(console);
    return status;
}

// In text, a line end is Enter, and an extended key is a NUL and its scan code.
static size_t key_from_text(Console *console, const char *text, size_t length, int *key) {
    bool is_extended = !*text && length > 1;
    size_t used = is_extended;
    used += typed_character(console->codepage, text + used, length - used, key);
    if (is_extended)
        *key += EXTENDED_KEY;
    else if (*key == '\r' && length > 1 && text[1] == '\n')
        used++;
    else if (*key == '\n')
        *key = '\r';
    return used;
}

static ConsoleStatus key_from_hook(Console *console, int *key) {
    Buffer text = {0};
    ConsoleStatus status = console->hooks.read_key(console->hooks.context, &text);
    if (status == CONSOLE_OK && text.length)
        key_from_text(console, text.bytes, text.length, key);
    buffer_free(&text);
    return status;
}

static ConsoleStatus key_from_stream(Console *console, double patience, int *key) {
    Keyboard *keyboard = &console->keyboard;
    ConsoleStatus status = CONSOLE_OK;
    if (keyboard->at == keyboard->bytes.length)
        status = console_await_input(console, patience, false);
    console->stalled = keyboard->at == keyboard->bytes.length;
    if (console->stalled)
        return status == CONSOLE_OK && keyboard->ended ? CONSOLE_NO_INPUT : status;
    const char *text = keyboard->bytes.bytes + keyboard->at;
    size_t left = keyboard->bytes.length - keyboard->at;
    // The end of a block may have cut a key in two.
    if (!keyboard->ended && (is_cut_short(text, left) || (left == 1 && (!*text || *text == '\r'))))
        status = console_await_input(console, LOOK_INTERVAL, false);
    if (status == CONSOLE_OK)
        keyboard->at += key_from_text(console, keyboard->bytes.bytes + keyboard->at,
                                      keyboard->bytes.length - keyboard->at, key);
    return status;
}

static void report_key(Console *console, int key) {
    if (key >= EXTENDED_KEY)
        console_report_typed(console, (char[]){0, (char)(key - EXTENDED_KEY)}, 2);
    else if (key != NO_KEY)
        console_report_typed(console, (char[]){(char)key}, 1);
}

static ConsoleStatus poll_terminal(Console *console, int *key) {
    if (console_has_typed_ahead(console))
        *key = take_typed_key(console);
    return *key == NO_KEY && console->keyboard.ended ? console_await_input(console, 0, true)
                                                     : CONSOLE_OK;
}

// Piped keys come at every second poll, so that a loop that clears the keyboard does not eat them.
static ConsoleStatus poll_text(Console *console, int *key) {
    ConsoleStatus status = CONSOLE_OK;
    if ((console->polled || console->hooks.paces_keys) && console->hooks.read_key)
        status = key_from_hook(console, key);
    else if (console->polled)
        status = key_from_stream(console, console->stalled ? 0 : STREAM_PATIENCE, key);
    console->polled = *key == NO_KEY;
    return status;
}

ConsoleStatus console_poll_key(Console *console, int *key) {
    *key = NO_KEY;
    ConsoleStatus status =
        console_has_keyboard(console) ? poll_terminal(console, key) : poll_text(console, key);
    report_key(console, *key);
    if (*key == NO_KEY && console->hooks.found_no_key)
        console->hooks.found_no_key(console->hooks.context);
    return status;
}

ConsoleStatus console_await_key(Console *console, double seconds) {
    const Keyboard *keyboard = &console->keyboard;
    if (console->hooks.read_key || has_typed_key(console) || keyboard->at < keyboard->bytes.length)
        return CONSOLE_OK;
    return keyboard->ended ? console_sleep(console, isinf(seconds) ? 0 : seconds)
                           : console_await_input(console, seconds, keyboard->is_terminal);
}

ConsoleStatus console_read_key(Console *console, char *key) {
    console->polled = false;
    if (console->scan_code) {
        *key = (char)console->scan_code;
        console->scan_code = 0;
        return CONSOLE_OK;
    }
    int whole = NO_KEY;
    ConsoleStatus status = CONSOLE_OK;
    while (status == CONSOLE_OK && whole == NO_KEY)
        status = console->hooks.read_key         ? key_from_hook(console, &whole)
                 : console->keyboard.is_terminal ? console_next_key(console, &whole)
                                                 : key_from_stream(console, INFINITY, &whole);
    report_key(console, whole);
    console->scan_code = whole >= EXTENDED_KEY ? whole - EXTENDED_KEY : 0;
    *key = (char)(whole >= EXTENDED_KEY ? 0 : whole);
    return status;
}

bool console_has_typed_ahead(Console *console) {
    if (console_has_keyboard(console) && !has_typed_key(console))
        look(console);
    return has_typed_key(console);
}

void console_drop_typed_ahead(Console *console) {
    if (console->keyboard.is_raw && !keyboard_is_away(&console->keyboard))
        tcflush(console->keyboard.file, TCIFLUSH);
    console->keyboard.keys.count = 0;
    console->expanded = console->expansion.length;
    console->scan_code = 0;
}

void console_filter_keys(Console *console, bool (*take)(void *context, int key), void *context) {
    if (!console_has_keyboard(console))
        return;
    look(console);
    IntList *keys = &console->keyboard.keys;
    int kept = 0;
    for (int i = 0; i < keys->count; i++)
        if (!take(context, keys->items[i]))
            keys->items[kept++] = keys->items[i];
    keys->count = kept;
}
