#include "runtime/keyboard.h"

#include <math.h>

#include "console/keys.h"
#include "runtime/builtins.h"
#include "runtime/events.h"
#include "runtime/hardware.h"
#include "runtime/string.h"

enum { POLL_BATCH = 1024, REST_PER_WORK = 20 };

static const double TRAP_INTERVAL = 0.01;
static const double GRACE = 1;                                  // seconds at full speed
static const double BARE_POLL = 150e-9, POLL_WITH_CLOCK = 3e-6; // seconds a round, at most

void runtime_obey(Runtime *runtime, ConsoleStatus status) {
    if (status != CONSOLE_OK)
        runtime_halt(runtime, status == CONSOLE_BREAK      ? HALT_BREAK
                              : status == CONSOLE_NO_INPUT ? HALT_NO_INPUT
                                                           : HALT_TERMINATED);
}

// Many a wait for a key counts, draws random numbers or shows the time, and so is not provably
// idle. One that has long done next to nothing between its polls is made to rest.
static void rest_if_only_polling(Runtime *runtime) {
    Polling *polling = &runtime->hardware->polling;
    if (polling->count++ % POLL_BATCH)
        return;
    double now = steady_seconds(), spent = now - polling->batch_start;
    uint64_t readings = clock_readings(runtime->clock);
    bool reads_clock = readings - polling->clock_readings >= POLL_BATCH / 2;
    if (polling->count == 1)
        polling->start = now;
    if (now - polling->start > GRACE &&
        spent < POLL_BATCH * (reads_clock ? POLL_WITH_CLOCK : BARE_POLL))
        runtime_obey(runtime, console_await_key(runtime->console, spent * REST_PER_WORK));
    polling->batch_start = steady_seconds();
    polling->clock_readings = readings;
}

static void find_no_key(Runtime *runtime, bool input_is_used_up) {
    if (!runtime_is_idle(runtime)) {
        if (console_has_keyboard(runtime->console))
            rest_if_only_polling(runtime);
        return;
    }
    bool trap_may_come = events_expected(runtime);
    if (input_is_used_up && !trap_may_come)
        runtime_halt(runtime, HALT_IDLE);
    runtime_obey(runtime,
                 console_await_key(runtime->console, trap_may_come ? TRAP_INTERVAL : INFINITY));
}

BUILTIN(inkey) {
    int key = NO_KEY;
    ConsoleStatus status = console_poll_key(runtime->console, &key);
    if (status != CONSOLE_NO_INPUT)
        runtime_obey(runtime, status);
    if (key == NO_KEY) {
        find_no_key(runtime, status == CONSOLE_NO_INPUT);
        string_set(runtime, result->string, "", 0);
        return;
    }
    runtime_wake(runtime);
    runtime->hardware->polling.count = 0;
    runtime->hardware->last_scan_code = key_scan_code(key);
    const char bytes[] = {0, (char)key};
    bool is_extended = key >= EXTENDED_KEY;
    string_set(runtime, result->string, bytes + !is_extended, 1 + is_extended);
}

// A line that jumps to itself only waits for a trap.
BUILTIN(await_event) {
    if (!events_armed(runtime->events))
        return;
    if (!clock_witnessed(runtime->clock, SENSE_TRAP_DUE, events_expected(runtime)))
        runtime_halt(runtime, HALT_IDLE);
    runtime_obey(runtime, console_sleep(runtime->console, TRAP_INTERVAL));
}

const Builtin keyboard_builtins[] = {
    {"INKEY$", FAMILY_BOTH, "s:", inkey},
    {"event.wait", FAMILY_GW, ":", await_event},
    {0},
};
