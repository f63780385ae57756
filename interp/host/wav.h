// A listener that keeps the notes of a run, to write them as a WAV file when it is over.
#pragma once

#include <stdio.h>

#include "pc/synthesiser.h"

// A zeroed one is empty.
typedef struct {
    Synthesiser synthesiser;
    int notes;
    bool is_full; // it holds only the start of what was played
} Wav;

Listener wav_listener(Wav *wav);
// The sound runs from the first note to the end of the last. Call this once. False on failure.
bool wav_write(Wav *wav, FILE *file);
