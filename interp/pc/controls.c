#include "pc/controls.h"

#include "base/process.h"
#include "pc/clock.h"
#include "pc/console.h"
#include "pc/events.h"
#include "pc/keys.h"

void controls_hold_key(Controls *controls, int scan_code, double seconds) {
    if (scan_code <= 0 || scan_code >= SCAN_CODES)
        return;
    controls->down_until[scan_code] = controls->last_until = process_seconds() + seconds;
    controls->last_code = scan_code;
}

void controls_set_buttons(Controls *controls, unsigned buttons) {
    controls->presses |= buttons & ~controls->buttons;
    controls->buttons = buttons;
}

static Controls *look(Runtime *runtime) {
    events_collect_input(runtime);
    return &runtime->console->controls;
}

// Every reading passes through here, so that a recording keeps it.
static int observe(Runtime *runtime, int value) {
    return (int)clock_observe(runtime->clock, OBSERVE_CONTROL, value);
}

static bool is_down(const Controls *controls, int scan_code) {
    double until = controls->down_until[scan_code];
    return until && until > process_seconds();
}

bool controls_key_is_down(Runtime *runtime, int scan_code) {
    return observe(runtime, is_down(look(runtime), scan_code & (SCAN_CODES - 1)));
}

int controls_port(Runtime *runtime) {
    const Controls *controls = look(runtime);
    bool is_up = controls->last_until && controls->last_until <= process_seconds();
    return observe(runtime, controls->last_code + is_up * SCAN_CODES);
}

int controls_shifts(Runtime *runtime) {
    const Controls *now = look(runtime);
    return observe(runtime, is_down(now, SCAN_RIGHT_SHIFT) | is_down(now, SCAN_LEFT_SHIFT) << 1 |
                                is_down(now, SCAN_CONTROL) << 2 | is_down(now, SCAN_ALT) << 3);
}

int controls_stick(Runtime *runtime, int axis) {
    return observe(runtime, look(runtime)->axes[axis]);
}

// An odd number asks whether a button is down, and an even one whether it was pressed meanwhile.
int controls_trigger(Runtime *runtime, int number) {
    Controls *controls = look(runtime);
    unsigned button = 1U << number / 2;
    bool answer = (number % 2 ? controls->buttons : controls->presses) & button;
    if (number % 2 == 0)
        controls->presses &= ~button;
    return -observe(runtime, answer);
}
