// SOUND, PLAY and BEEP make no music, but take its time.
#pragma once

#include "runtime/runtime.h"

enum { NOTE_LIMIT = 32 };

typedef struct {
    int tempo, length; // quarter notes a minute; notes to a whole note
    bool in_background;
    int pitch;               // of the SOUND statement under way
    double ends[NOTE_LIMIT]; // a ring of the times at which the latest notes end
    int newest;
} Sound;

void sound_reset(Sound *sound);
int sound_notes_left(Runtime *runtime);
// A tune reads variables by name, so this must not be called from native code.
void tune_play(Runtime *runtime, const String *text);
