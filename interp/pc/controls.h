// What a game reads without taking a key: which keys are down, and the joysticks.
//
// A window tells of each press and release. A terminal tells only of presses, so there a key counts
// as down for a moment after each.
#pragma once

#include "runtime/runtime.h"

enum { SCAN_CODES = 128, JOYSTICK_AXES = 4 };

typedef struct {
    double down_until[SCAN_CODES]; // by process_seconds
    int last_code;                 // of the key that moved last
    double last_until;             // when that key comes up by itself, or 0
    int axes[JOYSTICK_AXES];       // from 1 to 255, or 0 without a joystick
    unsigned buttons, presses;     // bits in STRIG's order: down, and not yet asked for
} Controls;

// For the host. The time is INFINITY for a press that will have a release, and 0 for that release.
void controls_hold_key(Controls *controls, int scan_code, double seconds);
void controls_set_buttons(Controls *controls, unsigned buttons);

bool controls_key_is_down(Runtime *runtime, int scan_code);
// The keyboard's port, &H60.
int controls_port(Runtime *runtime);
// The low four bits of the BIOS's keyboard flags: the right and left Shift, Ctrl and Alt.
int controls_shifts(Runtime *runtime);
// STICK and STRIG.
int controls_stick(Runtime *runtime, int axis);
int controls_trigger(Runtime *runtime, int number);
