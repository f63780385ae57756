// The speaker, and the Tandy's sound chip with its three voices and its noise.
//
// All sound is notes on one timeline, which is the program's clock. A note starts when its voice is
// free, and goes to the listener as soon as it is queued. The program waits by the same timeline:
// in the foreground until its last note has begun, and in the background while the queue is full.
// So a run keeps the same time whether a loudspeaker, a WAV file or nobody is listening.
#pragma once

#include "runtime/runtime.h"

enum { TONE_VOICES = 3, NOISE_VOICE = TONE_VOICES, VOICE_COUNT, FULL_VOLUME = 15 };
enum { NOTE_LIMIT = 32, NOTES_KEPT = 256 }; // waiting in the background; in a voice at all

typedef enum { WAVE_SQUARE, WAVE_PULSE, WAVE_WHITE } Waveform;

typedef struct {
    int voice, volume;
    Waveform waveform;
    double hertz; // 0 for a rest
    // It sounds from `start` to `release`, which may be INFINITY: until its voice's next note.
    double start, release, end;
} Note;

// The functions may be NULL.
typedef struct {
    void *context;
    // Returns false if the note will not be heard.
    bool (*play)(void *context, const Note *note, double now);
    void (*cut)(void *context, double now); // everything stops
    bool is_offline; // it takes the notes as fast as they come, as a file does
} Listener;

typedef struct {
    double starts[NOTES_KEPT]; // a ring, for the latest notes
    uint64_t count;
    double last_step; // when the last note, or the gap behind it, begins
    double end, hertz;
    // What PLAY has set.
    int tempo, length, octave, volume; // quarter notes a minute; notes to a whole note
    double fill;                       // the part of a note's time that it sounds
} Voice;

typedef struct {
    Voice voices[VOICE_COUNT];
    bool in_background;
    int pitch;         // of the SOUND statement under way
    int divisor, gate; // what the ports of the timer and the speaker were given
    Listener listener;
} Sound;

// Puts back what PLAY has set.
void sound_reset(Sound *sound);
void sound_stop(Runtime *runtime);
// Puts a note behind the others of its voice, and returns whether it will be heard. Its times count
// from its own start.
bool sound_queue(Runtime *runtime, Note note);
// Makes the first few voices start their next notes together.
void sound_align(Runtime *runtime, int voices);
// Waits as a statement does that has queued notes.
void sound_wait(Runtime *runtime, int voice);
// The notes that have not begun.
int sound_notes_left(Runtime *runtime, int voice);
// OUT, by which a listing can work the speaker itself. Other ports are ignored.
void sound_port_out(Runtime *runtime, int port, int value);
