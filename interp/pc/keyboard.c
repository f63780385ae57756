#include "pc/keyboard.h"

#include <ctype.h>
#include <string.h>

#include "pc/events.h"

void keyboard_press(Console *console, int key) {
    Keyboard *keyboard = &console->keyboard;
    int step = (key == KEY_F12 || key == KEY_ALT_EQUALS) - (key == KEY_F11 || key == KEY_ALT_MINUS);
    if (step && keyboard->takes_speed_keys)
        keyboard->speed_steps += step;
    else if (key != NO_KEY)
        LIST_PUSH(keyboard->keys, keyboard->caps_lock && key < EXTENDED_KEY ? toupper(key) : key);
}

bool keyboard_has_key(const Keyboard *keyboard) {
    return keyboard->keys.count || keyboard->expanded < keyboard->expansion.length;
}

// A function key types its text, if the program gave it one.
int keyboard_take_key(Console *console) {
    Keyboard *keyboard = &console->keyboard;
    if (keyboard->expanded == keyboard->expansion.length) {
        int *keys = keyboard->keys.items, key = keys[0];
        memmove(keys, keys + 1, (size_t)--keyboard->keys.count * sizeof *keys);
        if (key < KEY_F1 || key > KEY_F10)
            return key;
        const SoftKey *soft = &console->screen.soft_keys[key - KEY_F1];
        if (!soft->redefined || !soft->length)
            return key;
        keyboard->expansion = *soft;
        keyboard->expanded = 0;
    }
    return (unsigned char)keyboard->expansion.text[keyboard->expanded++];
}

bool keyboard_has_typed_ahead(Console *console) {
    if (!keyboard_has_key(&console->keyboard))
        console_collect_keys(console);
    return keyboard_has_key(&console->keyboard);
}

void keyboard_discard(Console *console) {
    Keyboard *keyboard = &console->keyboard;
    console->source.collect_keys(console->source.context, true);
    keyboard->keys.count = keyboard->scan_code = keyboard->held_key = 0;
    keyboard->held_is_unread = false;
    keyboard->expanded = keyboard->expansion.length;
}

void keyboard_filter(Keyboard *keyboard, bool (*take)(void *context, int key), void *context) {
    IntList *keys = &keyboard->keys;
    int kept = 0;
    for (int i = 0; i < keys->count; i++)
        if (!take(context, keys->items[i]))
            keys->items[kept++] = keys->items[i];
    keys->count = kept;
}

ConsoleStatus keyboard_read(Console *console, bool waits, int *key) {
    *key = NO_KEY;
    ConsoleStatus status = console->source.read_key(console->source.context, waits, key);
    char bytes[2];
    if (*key != NO_KEY)
        console_report_typed(console, bytes, key_bytes(*key, bytes));
    return status;
}

char keyboard_read_byte(Runtime *runtime) {
    Keyboard *keyboard = &runtime->console->keyboard;
    int key = keyboard->scan_code;
    if (!key) {
        events_collect_input(runtime);
        console_obey(runtime, keyboard_read(runtime->console, true, &key));
    }
    keyboard->scan_code = key >= EXTENDED_KEY ? key - EXTENDED_KEY : 0;
    return (char)(key >= EXTENDED_KEY ? 0 : key);
}
