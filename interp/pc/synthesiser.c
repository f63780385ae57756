#include "pc/synthesiser.h"

#include <math.h>
#include <string.h>

enum { AMPLITUDE = INT16_MAX / VOICE_COUNT, SHIFTER_TOP = 1 << 14 };

void synthesiser_add(Synthesiser *synthesiser, const Note *note) {
    Track *track = &synthesiser->tracks[note->voice];
    if (track->notes.count)
        LIST_LAST(track->notes).release = fmin(LIST_LAST(track->notes).release, note->start);
    if (track->next > track->notes.count / 2) {
        track->notes.count -= track->next;
        memmove(track->notes.items, track->notes.items + track->next,
                (size_t)track->notes.count * sizeof *note);
        track->next = 0;
    }
    LIST_PUSH(track->notes, *note);
}

void synthesiser_cut(Synthesiser *synthesiser, double time) {
    for (Track *track = synthesiser->tracks; track < synthesiser->tracks + VOICE_COUNT; track++) {
        while (track->notes.count > track->next && LIST_LAST(track->notes).start >= time)
            track->notes.count--;
        if (track->notes.count) {
            Note *last = &LIST_LAST(track->notes);
            last->release = fmin(last->release, time);
            last->end = fmax(last->release, fmin(last->end, time));
        }
    }
}

double synthesiser_end(const Synthesiser *synthesiser, bool heard) {
    double end = 0;
    for (int voice = 0; voice < VOICE_COUNT; voice++)
        LIST_EACH (Note, note, synthesiser->tracks[voice].notes)
            end = note->hertz || !heard ? fmax(end, note->end) : end;
    return end;
}

// The integral of a square wave. Its slope over a sample is the wave's mean there, which spares a
// high note most of the false tones that sampling its edges would add.
static double square_area(double phase) {
    return 0.5 - fabs(phase - floor(phase) - 0.5);
}

// From -1 to 1.
static double oscillate(Track *track, const Note *note) {
    double step = note->hertz / SAMPLE_RATE, before = track->phase, after = before + step;
    track->phase = after - floor(after);
    if (note->waveform == WAVE_SQUARE)
        return (square_area(after) - square_area(before)) / step;
    if (note->waveform != track->waveform) // the chip starts afresh at a change of kind
        track->shifter = SHIFTER_TOP;
    track->waveform = note->waveform;
    unsigned bits = track->shifter;
    if (after >= 1) {
        bool feedback = note->waveform == WAVE_WHITE ? (bits ^ bits >> 1) & 1 : bits & 1;
        track->shifter = bits >> 1 | (feedback ? SHIFTER_TOP : 0);
    }
    return bits & 1 ? 1 : note->waveform == WAVE_WHITE ? -1 : 0;
}

static double sample_of(Track *track, double time) {
    static const double loudness[FULL_VOLUME + 1] = {// two decibels apart
                                                     0,  .04,  .05,  .063, .079, .1,   .126, .158,
                                                     .2, .251, .316, .398, .501, .631, .794, 1};
    for (; track->next < track->notes.count; track->next++) {
        const Note *note = &track->notes.items[track->next];
        if (time < note->release)
            return note->hertz && time >= note->start
                       ? oscillate(track, note) * loudness[note->volume]
                       : 0;
    }
    return 0;
}

void synthesiser_render(Synthesiser *synthesiser, int16_t *samples, int count) {
    for (int i = 0; i < count; i++) {
        double sum = 0;
        for (int voice = 0; voice < VOICE_COUNT; voice++)
            sum += sample_of(&synthesiser->tracks[voice], synthesiser->time);
        samples[i] = (int16_t)(sum * AMPLITUDE);
        synthesiser->time += 1.0 / SAMPLE_RATE;
    }
}

void synthesiser_free(Synthesiser *synthesiser) {
    for (int voice = 0; voice < VOICE_COUNT; voice++)
        LIST_FREE(synthesiser->tracks[voice].notes);
}
