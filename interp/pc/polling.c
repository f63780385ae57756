// The built-ins with which a program polls the keyboard or waits: INKEY$, GETKEYSTATE and SLEEP.
//
// A loop around INKEY$ would keep a processor busy. If the runtime can prove that the loop changes
// nothing, the poll sleeps until a key comes, or ends a run whose input is used up.
#include <math.h>
#include <string.h>

#include "base/process.h"
#include "pc/events.h"
#include "pc/hardware.h"
#include "pc/keyboard.h"
#include "runtime/builtins.h"
#include "runtime/string.h"

enum { POLL_BATCH = 1024, REST_PER_WORK = 20 };

static const double TRAP_INTERVAL = 0.01;
static const double GRACE = 1;                                  // seconds at full speed
static const double BARE_POLL = 150e-9, POLL_WITH_CLOCK = 3e-6; // seconds a round, at most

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

// Takes the next key, if there is one, as the held key.
static void poll_key(Runtime *runtime) {
    Keyboard *keyboard = &runtime->console->keyboard;
    int key = NO_KEY;
    if (runtime->console->source.has_keyboard)
        events_collect_input(runtime);
    ConsoleStatus status = keyboard_read(runtime->console, false, &key);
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
        runtime->console->controls.last_code = key_scan_code(key);
    keyboard->held_key = key;
    keyboard->held_is_unread = true;
    memset(keyboard->was_asked, false, sizeof keyboard->was_asked);
}

BUILTIN(inkey) {
    Keyboard *keyboard = &runtime->console->keyboard;
    if (!keyboard->held_is_unread)
        poll_key(runtime);
    char bytes[2];
    int length = key_bytes(keyboard->held_key, bytes);
    string_set(runtime, result->string, bytes, keyboard->held_is_unread ? length : 0);
    keyboard->held_is_unread = false;
}

// Windows's code for each button, at its scan code.
static const unsigned char virtual_keys[] =
    "\0\0331234567890\275\273\b\tQWERTYUIOP\333\335\r\021ASDFGHJKL\272\336\300\020\334"
    "ZXCVBNM\274\276\277\020\0\022 \0pqrstuvwxy\0\0$&!\0%\0'\0#(\"-.";

// Shift, Ctrl and Alt give no key, so their state comes from the controls.
static bool is_down(Runtime *runtime, int code) {
    int held = key_scan_code(runtime->console->keyboard.held_key);
    bool is_modifier = code >= 16 && code <= 18;
    for (int scan_code = 0; code && scan_code < COUNT_OF(virtual_keys); scan_code++)
        if (virtual_keys[scan_code] == code &&
            (is_modifier ? controls_key_is_down(runtime, scan_code) : scan_code == held))
            return true;
    return false;
}

// IBasic's GETKEYSTATE takes its keys as INKEY$ does, so that they may come from a pipe or a
// recording. Those tell of no release. So a key counts as down for one round of the program's
// questions, which is over when a question comes again. A key that no question names is left for
// INKEY$ until then.
BUILTIN(key_state) {
    Keyboard *keyboard = &runtime->console->keyboard;
    int code = runtime_require(runtime, args[0].integer, 0, 255, "the key's code");
    if (!keyboard->held_key || keyboard->was_asked[code]) {
        keyboard->held_key = 0;
        keyboard->held_is_unread = false;
        poll_key(runtime);
    }
    keyboard->was_asked[code] = true;
    result->integer = is_down(runtime, code);
    keyboard->held_is_unread &= !result->integer;
}

// A line that jumps to itself only waits for a trap.
BUILTIN(await_event) {
    if (!events_armed(runtime->events))
        return;
    if (!clock_observe(runtime->clock, OBSERVE_TRAP_DUE, events_expected(runtime)))
        runtime_halt(runtime, HALT_IDLE);
    console_wait(runtime, TRAP_INTERVAL, false);
}

// A new key ends it, and stays to be read. So does a trapped event. Where nobody can press a key,
// the time passes at once.
BUILTIN(sleep_for) {
    Console *console = runtime->console;
    double seconds = args[0].wide > 0 ? (double)args[0].wide : INFINITY;
    if (!console->source.has_keyboard || clock_is_repeatable(runtime->clock)) {
        clock_skip(runtime->clock, isinf(seconds) ? 0 : seconds);
        return;
    }
    events_collect_input(runtime);
    int keys = console->keyboard.keys.count;
    for (double end = process_seconds() + seconds;
         process_seconds() < end && console->keyboard.keys.count == keys &&
         !events_are_ready(runtime);
         events_collect_input(runtime))
        console_wait(runtime, TRAP_INTERVAL, false);
}

const Builtin polling_builtins[] = {
    {KEYWORD_SLEEP, FAMILY_QBASIC, ":l?", sleep_for},
    {KEYWORD_INKEY, FAMILY_SHARED, "s:", inkey},
    {KEYWORD_GETKEYSTATE, FAMILY_IBASIC, "i:i", key_state},
    {HIDDEN_EVENT_WAIT, FAMILY_GW, ":", await_event},
    {0},
};
