#include "pc/sound.h"

#include <math.h>

#include "pc/console.h"
#include "pc/hardware.h"
#include "runtime/builtins.h"

enum { LOWEST_PITCH = 37, LOWEST_CHIP_PITCH = 110, BEEP_PITCH = 800, HIGHEST_HEARD = 20000 };
enum { TIMER_PORT = 0x42, SPEAKER_PORT = 0x61, GATE_OPEN = 3 };

static const double TICKS_A_SECOND = 18.2, BEEP_SECONDS = 0.25, SHORTEST_TICKS = 0.022;
static const double TIMER_HERTZ = 1193182, CHIP_HERTZ = 3579545;

void sound_stop(Runtime *runtime) {
    Sound *sound = &runtime->hardware->sound;
    for (Voice *voice = sound->voices; voice < sound->voices + VOICE_COUNT; voice++) {
        voice->count = 0;
        voice->last_step = voice->end = 0;
    }
    if (sound->listener.cut)
        sound->listener.cut(sound->listener.context, clock_timeline(runtime->clock));
}

void sound_reset(Sound *sound) {
    for (Voice *voice = sound->voices; voice < sound->voices + VOICE_COUNT; voice++) {
        voice->tempo = 120;
        voice->length = voice->octave = 4;
        voice->volume = FULL_VOLUME;
        voice->fill = 7.0 / 8;
    }
    sound->in_background = false;
}

static bool takes_time(const Runtime *runtime) {
    return runtime->console->source.is_attended && !clock_is_repeatable(runtime->clock) &&
           !runtime->hardware->sound.listener.is_offline;
}

// Where sound takes no real time, the clock jumps ahead instead.
static void wait_until(Runtime *runtime, double time) {
    double seconds = time - clock_timeline(runtime->clock);
    if (seconds <= 0)
        return;
    if (takes_time(runtime))
        console_wait(runtime, seconds, false);
    else
        clock_skip(runtime->clock, seconds);
}

static void wait_for_room(Runtime *runtime, const Voice *voice, uint64_t room) {
    if (voice->count > room)
        wait_until(runtime, voice->starts[(voice->count - room - 1) % NOTES_KEPT]);
}

bool sound_queue(Runtime *runtime, Note note) {
    Sound *sound = &runtime->hardware->sound;
    Voice *voice = &sound->voices[note.voice];
    wait_for_room(runtime, voice, NOTES_KEPT - 1);
    double now = clock_timeline(runtime->clock), longest = UINT16_MAX / TICKS_A_SECOND;
    voice->hertz = note.hertz;
    voice->starts[voice->count++ % NOTES_KEPT] = note.start = fmax(voice->end, now);
    voice->end = note.end = note.start + fmin(note.end, longest);
    note.release = isinf(note.release) ? INFINITY : fmin(note.start + note.release, note.end);
    voice->last_step = note.release < note.end ? note.release : note.start;
    if (note.hertz > HIGHEST_HEARD || !note.volume)
        note.hertz = 0;
    return sound->listener.play && (sound->listener.is_offline || takes_time(runtime)) &&
           sound->listener.play(sound->listener.context, &note, now);
}

void sound_align(Runtime *runtime, int voices) {
    Voice *all = runtime->hardware->sound.voices;
    double start = clock_timeline(runtime->clock);
    for (int i = 0; i < voices; i++)
        start = fmax(start, all[i].end);
    for (int i = 0; i < voices; i++)
        all[i].end = start;
}

void sound_wait(Runtime *runtime, int voice) {
    const Sound *sound = &runtime->hardware->sound;
    if (sound->in_background)
        wait_for_room(runtime, &sound->voices[voice], NOTE_LIMIT);
    else
        wait_until(runtime, sound->voices[voice].last_step);
}

int sound_notes_left(Runtime *runtime, int voice) {
    const Voice *queue = &runtime->hardware->sound.voices[voice];
    double now = clock_timeline(runtime->clock);
    uint64_t left = 0;
    while (left < MIN(queue->count, NOTE_LIMIT) &&
           queue->starts[(queue->count - left - 1) % NOTES_KEPT] > now)
        left++;
    return clock_is_repeatable(runtime->clock) ? 0 : (int)left;
}

void sound_port_out(Runtime *runtime, int port, int value) {
    Sound *sound = &runtime->hardware->sound;
    bool was_open = sound->gate == GATE_OPEN;
    if (port == TIMER_PORT) // the low byte, and then the high one
        sound->divisor = sound->divisor >> 8 | value << 8;
    else if (port == SPEAKER_PORT)
        sound->gate = value & GATE_OPEN;
    else
        return;
    double hertz = sound->gate == GATE_OPEN && sound->divisor ? TIMER_HERTZ / sound->divisor : 0;
    if (hertz || was_open)
        sound_queue(runtime, (Note){.volume = FULL_VOLUME, .hertz = hertz, .release = INFINITY});
}

// The terminal's bell stands in for a loudspeaker.
BUILTIN(beep) {
    Note note = {0, FULL_VOLUME, WAVE_SQUARE, BEEP_PITCH, 0, BEEP_SECONDS, BEEP_SECONDS};
    if (!sound_queue(runtime, note))
        console_changed(runtime->console, CHANGE_BELL);
    sound_wait(runtime, 0);
}

// A note that is too short for the timer to count goes on until the next.
static void play_for(Runtime *runtime, Note note, double ticks) {
    if (fabs(ticks) > UINT16_MAX)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the duration must be at most 65535 ticks");
    if (ticks > 0 && ticks < SHORTEST_TICKS)
        note.release = INFINITY;
    else
        note.release = note.end = fmax(ticks, 0) / TICKS_A_SECOND;
    sound_queue(runtime, note);
    sound_wait(runtime, note.voice);
}

static int volume_from(Runtime *runtime, Value given) {
    return given.integer == OMITTED || given.integer == -1
               ? FULL_VOLUME
               : runtime_require(runtime, given.integer, 0, FULL_VOLUME, "the volume");
}

BUILTIN(set_pitch) {
    runtime->hardware->sound.pitch = args[0].integer;
}

// ticks, volume, voice. A duration of 0 silences whatever is playing.
BUILTIN(sound_for) {
    if (!args[0].single) {
        sound_stop(runtime);
        return;
    }
    int pitch = runtime->hardware->sound.pitch;
    bool is_chip = args[1].integer != OMITTED || args[2].integer != OMITTED;
    Note note = {.volume = volume_from(runtime, args[1])};
    if (args[2].integer != OMITTED)
        note.voice = runtime_require(runtime, args[2].integer, 0, TONE_VOICES - 1, "the voice");
    if (pitch) {
        runtime_require(runtime, pitch, is_chip ? 0 : LOWEST_PITCH, INT16_MAX, "the frequency");
        note.hertz = is_chip ? fmax(pitch, LOWEST_CHIP_PITCH) : pitch;
    }
    play_for(runtime, note, args[0].single);
}

// source, volume, ticks. A source's low bits give one of three rates, or the last voice's pitch.
BUILTIN(noise) {
    int source = runtime_require(runtime, args[0].integer, 0, 7, "the source"), rate = source % 4;
    Note note = {.voice = NOISE_VOICE,
                 .volume = volume_from(runtime, args[1]),
                 .waveform = source < 4 ? WAVE_PULSE : WAVE_WHITE,
                 .hertz = rate < 3 ? CHIP_HERTZ / (512 << rate)
                                   : runtime->hardware->sound.voices[TONE_VOICES - 1].hertz};
    play_for(runtime, note, args[2].single);
}

// A program that asks is waiting for the music, so where that takes no time some of it passes.
BUILTIN(notes_left) {
    int voice = runtime_require(runtime, args[0].integer, 0, 255, "the argument");
    voice = voice < TONE_VOICES ? voice : 0;
    int left = sound_notes_left(runtime, voice);
    result->integer = (int)clock_observe(runtime->clock, OBSERVE_NOTES, left);
    runtime->progress += result->integer > 0;
    if (clock_is_repeatable(runtime->clock))
        wait_for_room(runtime, &runtime->hardware->sound.voices[voice], 0);
    else if (result->integer && !takes_time(runtime))
        clock_skip(runtime->clock, 1 / TICKS_A_SECOND);
}

const Builtin sound_builtins[] = {
    {KEYWORD_BEEP, FAMILY_GW, ":", beep},
    {HIDDEN_SOUND_PITCH, FAMILY_GW, ":i", set_pitch},
    {HIDDEN_SOUND_FOR, FAMILY_GW, ":fi?i?", sound_for},
    {HIDDEN_SOUND_NOISE, FAMILY_GW, ":iif", noise},
    {KEYWORD_PLAY, FAMILY_GW, "i:i", notes_left},
    {HIDDEN_PLAY_TUNE, FAMILY_GW, ":s?s?s?", NULL},
    {0},
};
