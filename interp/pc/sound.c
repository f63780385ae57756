#include "pc/sound.h"

#include <math.h>
#include <string.h>

#include "pc/console.h"
#include "pc/hardware.h"
#include "runtime/builtins.h"

static const double TICKS_A_SECOND = 18.2, BEEP_SECONDS = 0.25;

void sound_reset(Sound *sound) {
    *sound = (Sound){.tempo = 120, .length = 4};
}

int sound_notes_left(Runtime *runtime) {
    double now = clock_elapsed(runtime->clock);
    int count = 0;
    for (int i = 0; i < NOTE_LIMIT; i++)
        count += runtime->hardware->sound.ends[i] > now;
    return count;
}

// Without a terminal nobody listens, so the clock jumps ahead instead.
static void wait_until(Runtime *runtime, double time) {
    double seconds = time - clock_elapsed(runtime->clock);
    if (seconds <= 0)
        return;
    if (runtime->console->source.is_attended)
        console_wait(runtime, seconds, false);
    else
        clock_skip(runtime->clock, seconds);
}

void sound_finish_notes(Runtime *runtime) {
    const Sound *sound = &runtime->hardware->sound;
    if (!sound->in_background)
        wait_until(runtime, sound->ends[sound->newest]);
}

// The program goes on once the note has begun, or in the background once it is queued.
void sound_add_note(Runtime *runtime, double seconds) {
    if (clock_is_repeatable(runtime->clock))
        return;
    Sound *sound = &runtime->hardware->sound;
    int place = (sound->newest + 1) % NOTE_LIMIT;
    double start = fmax(sound->ends[sound->newest], clock_elapsed(runtime->clock));
    wait_until(runtime, sound->in_background ? sound->ends[place] : start);
    sound->ends[sound->newest = place] = start + fmin(seconds, UINT16_MAX / TICKS_A_SECOND);
}

BUILTIN(beep) {
    console_changed(runtime->console, CHANGE_BELL);
    sound_add_note(runtime, BEEP_SECONDS);
}

BUILTIN(set_pitch) {
    runtime->hardware->sound.pitch = args[0].integer;
}

// A duration of 0 silences whatever is playing.
BUILTIN(sound_for) {
    Sound *sound = &runtime->hardware->sound;
    double ticks = args[0].single;
    if (!ticks) {
        memset(sound->ends, 0, sizeof sound->ends);
        return;
    }
    if (sound->pitch)
        runtime_require(runtime, sound->pitch, 37, INT16_MAX, "the frequency");
    if (fabs(ticks) > UINT16_MAX)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the duration must be at most 65535 ticks");
    sound_add_note(runtime, fmax(ticks, 0) / TICKS_A_SECOND);
}

// A program that asks is waiting for the music, so without a terminal some of it passes.
BUILTIN(notes_left) {
    runtime_require(runtime, args[0].integer, 0, 255, "the argument");
    result->integer = (int)clock_observe(runtime->clock, OBSERVE_NOTES, sound_notes_left(runtime));
    runtime->progress += result->integer > 0;
    if (result->integer && !runtime->console->source.is_attended)
        clock_skip(runtime->clock, 1 / TICKS_A_SECOND);
}

const Builtin sound_builtins[] = {
    {KEYWORD_BEEP, FAMILY_GW, ":", beep},
    {HIDDEN_SOUND_PITCH, FAMILY_GW, ":i", set_pitch},
    {HIDDEN_SOUND_FOR, FAMILY_GW, ":f", sound_for},
    {KEYWORD_PLAY, FAMILY_GW, "i:i", notes_left},
    {HIDDEN_PLAY_TUNE, FAMILY_GW, ":s", NULL},
    {0},
};
