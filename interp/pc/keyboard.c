#include "pc/keyboard.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/process.h"
#include "pc/events.h"
#include "pc/hardware.h"
#include "runtime/builtins.h"
#include "runtime/string.h"

enum { POLL_BATCH = 1024, REST_PER_WORK = 20 };

static const double TRAP_INTERVAL = 0.01;
static const double GRACE = 1;                                  // seconds at full speed
static const double BARE_POLL = 150e-9, POLL_WITH_CLOCK = 3e-6; // seconds a round, at most

int keyboard_scan_code(int key) {
    // Each character stands at its scan code.
    static const char plain[] = "\0\x1b"
                                "1234567890-=\b\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0\0\0 ";
    static const char shifted[] = "\0\0!@#$%^&*()_+\0\0QWERTYUIOP{}\0\0ASDFGHJKL:\"~\0|ZXCVBNM<>?";
    if (key >= EXTENDED_KEY)
        return key - EXTENDED_KEY;
    const char *found = memchr(plain, key, sizeof plain);
    if (found)
        return (int)(found - plain);
    found = memchr(shifted, key < ' ' ? key + '@' : key, sizeof shifted);
    return found ? (int)(found - shifted) : 0;
}

int keyboard_modify(int key, int modifiers) {
    // The scan codes of Ctrl with each key of the number pad, from Home to Delete.
    static const int control_pad[] = {119, 141, 132, 142, 115, 143, 116,
                                      144, 117, 145, 118, 146, 147};
    int scan_code = keyboard_scan_code(key);
    if (key >= KEY_F1 && key < KEY_F1 + SOFT_KEYS)
        return key - KEY_F1 +
               (modifiers & WITH_ALT       ? KEY_ALT_F1
                : modifiers & WITH_CONTROL ? KEY_CONTROL_F1
                : modifiers & WITH_SHIFT   ? KEY_SHIFT_F1
                                           : KEY_F1);
    if (key >= KEY_HOME && key <= KEY_DELETE && modifiers & WITH_CONTROL)
        return EXTENDED_KEY + control_pad[key - KEY_HOME];
    if (key > ' ' && key <= '~' && modifiers & WITH_ALT) // the top row has codes of its own
        return scan_code <= keyboard_scan_code('=')
                   ? KEY_ALT_1 + scan_code - keyboard_scan_code('1')
                   : EXTENDED_KEY + scan_code;
    if (key >= 'A' && key <= 'z' && modifiers & WITH_CONTROL)
        return key & 31;
    return key == '\t' && modifiers & WITH_SHIFT ? KEY_BACK_TAB : key;
}

void keyboard_press(Console *console, int key) {
    Keyboard *keyboard = &console->keyboard;
    int step = (key == KEY_F12 || key == KEY_ALT_EQUALS) - (key == KEY_F11 || key == KEY_ALT_MINUS);
    if (step && console->controls.is_paced)
        console->controls.speed_steps += step;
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
        if (key < KEY_F1 || key >= KEY_F1 + SOFT_KEYS)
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

static ConsoleStatus read_key(Console *console, bool waits, int *key) {
    *key = NO_KEY;
    ConsoleStatus status = console->source.read_key(console->source.context, waits, key);
    bool is_extended = *key >= EXTENDED_KEY;
    if (*key != NO_KEY)
        console_report_typed(console, (char[]){0, (char)*key} + !is_extended, 1 + is_extended);
    return status;
}

char keyboard_read_byte(Runtime *runtime) {
    Keyboard *keyboard = &runtime->console->keyboard;
    int key = keyboard->scan_code;
    if (!key) {
        events_collect_input(runtime);
        console_obey(runtime, read_key(runtime->console, true, &key));
    }
    keyboard->scan_code = key >= EXTENDED_KEY ? key - EXTENDED_KEY : 0;
    return (char)(key >= EXTENDED_KEY ? 0 : key);
}

// Many a wait for a key counts, draws random numbers or shows the time, and so is not provably
// idle. One that has long done next to nothing between its polls is made to rest.
static void rest_if_only_polling(Runtime *runtime) {
    Polling *polling = &runtime->hardware->polling;
    if (polling->count++ % POLL_BATCH)
        return;
    double now = process_seconds(), spent = now - polling->batch_start;
    uint64_t readings = clock_readings(runtime->clock);
    bool reads_clock = readings - polling->clock_readings >= POLL_BATCH / 2;
    if (polling->count == 1)
        polling->start = now;
    if (now - polling->start > GRACE &&
        spent < POLL_BATCH * (reads_clock ? POLL_WITH_CLOCK : BARE_POLL))
        console_wait(runtime, spent * REST_PER_WORK, true);
    polling->batch_start = process_seconds();
    polling->clock_readings = readings;
}

static void find_no_key(Runtime *runtime, bool input_is_used_up) {
    if (!runtime_is_idle(runtime)) {
        if (runtime->console->source.has_keyboard)
            rest_if_only_polling(runtime);
        return;
    }
    bool trap_may_come = events_expected(runtime);
    if (input_is_used_up && !trap_may_come)
        runtime_halt(runtime, HALT_IDLE);
    console_wait(runtime, trap_may_come ? TRAP_INTERVAL : INFINITY, true);
}

void keyboard_poll(Runtime *runtime) {
    Keyboard *keyboard = &runtime->console->keyboard;
    int key = NO_KEY;
    if (runtime->console->source.has_keyboard)
        events_collect_input(runtime);
    ConsoleStatus status = read_key(runtime->console, false, &key);
    LIST_EACH (View, view, runtime->console->views)
        if (key == NO_KEY && view->found_no_key)
            view->found_no_key(view->context);
    if (status != CONSOLE_NO_INPUT)
        console_obey(runtime, status);
    if (key == NO_KEY) {
        find_no_key(runtime, status == CONSOLE_NO_INPUT);
        return;
    }
    runtime_wake(runtime);
    runtime->hardware->polling.count = 0;
    if (!runtime->console->source.has_keyboard)
        runtime->console->controls.last_code = keyboard_scan_code(key);
    keyboard->held_key = key;
    keyboard->held_is_unread = true;
    memset(keyboard->was_asked, false, sizeof keyboard->was_asked);
}

BUILTIN(inkey) {
    Keyboard *keyboard = &runtime->console->keyboard;
    if (!keyboard->held_is_unread)
        keyboard_poll(runtime);
    const char bytes[] = {0, (char)keyboard->held_key};
    bool is_extended = keyboard->held_key >= EXTENDED_KEY;
    string_set(runtime, result->string, bytes + !is_extended,
               keyboard->held_is_unread ? 1 + is_extended : 0);
    keyboard->held_is_unread = false;
}

// A line that jumps to itself only waits for a trap.
BUILTIN(await_event) {
    if (!events_armed(runtime->events))
        return;
    if (!clock_observe(runtime->clock, OBSERVE_TRAP_DUE, events_expected(runtime)))
        runtime_halt(runtime, HALT_IDLE);
    console_wait(runtime, TRAP_INTERVAL, false);
}

// A new key ends it, and stays to be read. Without seconds, only a key does. Where nobody can press
// one, the time passes at once.
BUILTIN(sleep_for) {
    Console *console = runtime->console;
    double seconds = args[0].wide > 0 ? (double)args[0].wide : INFINITY;
    if (!console->source.has_keyboard || clock_is_repeatable(runtime->clock)) {
        clock_skip(runtime->clock, isinf(seconds) ? 0 : seconds);
        return;
    }
    console_collect_keys(console);
    int keys = console->keyboard.keys.count;
    bool trap_may_come = events_expected(runtime);
    for (double end = process_seconds() + (trap_may_come ? fmin(seconds, 1) : seconds);
         process_seconds() < end && console->keyboard.keys.count == keys;) {
        console_wait(runtime, TRAP_INTERVAL, false);
        console_collect_keys(console);
    }
}

const Builtin keyboard_builtins[] = {
    {KEYWORD_SLEEP, FAMILY_QBASIC, ":l?", sleep_for},
    {KEYWORD_INKEY, FAMILY_BOTH, "s:", inkey},
    {HIDDEN_EVENT_WAIT, FAMILY_GW, ":", await_event},
    {0},
};
