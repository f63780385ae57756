// Turns notes into samples, for the loudspeaker and the WAV file.
//
// Each voice has a list of notes in order of time, and an oscillator. A tone is a square wave, and
// noise comes from a shift register, as in the Tandy's chip. The voices are added together.
#pragma once

#include "pc/sound.h"

enum { SAMPLE_RATE = 44100 };

typedef struct {
    LIST(Note) notes;
    int next;          // the first that is not over
    double phase;      // from 0 to 1
    Waveform waveform; // of the last noise
    unsigned shifter;
} Track;

// A zeroed one is silent.
typedef struct {
    Track tracks[VOICE_COUNT];
    double time; // of the next sample, on the notes' timeline
} Synthesiser;

void synthesiser_add(Synthesiser *synthesiser, const Note *note);
void synthesiser_cut(Synthesiser *synthesiser, double time);
// When the last note ends, or with `heard` the last that is no rest. It is 0 if there is none.
double synthesiser_end(const Synthesiser *synthesiser, bool heard);
void synthesiser_render(Synthesiser *synthesiser, int16_t *samples, int count);
void synthesiser_free(Synthesiser *synthesiser);
