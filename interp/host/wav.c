#include "host/wav.h"

#include <math.h>

// An endless tune that is not waited for would soon fill the disk.
enum { LONGEST_SECONDS = 30 * 60, MOST_NOTES = 1000000 };
enum { BLOCK = 4096, SAMPLE_BYTES = 2 };

static bool keep(void *context, const Note *note, double now) {
    (void)now;
    Wav *wav = context;
    if (!wav->notes)
        wav->synthesiser.time = note->start;
    wav->is_full |= wav->notes == MOST_NOTES;
    if (!wav->is_full) {
        synthesiser_add(&wav->synthesiser, note);
        wav->notes++;
    }
    return true;
}

static void cut(void *context, double now) {
    synthesiser_cut(&((Wav *)context)->synthesiser, now);
}

Listener wav_listener(Wav *wav) {
    return (Listener){wav, keep, cut, .is_offline = true};
}

static void put_number(FILE *file, uint32_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        putc_unlocked((int)(number >> 8 * i & 0xff), file);
}

static void put_header(FILE *file, uint32_t data_bytes) {
    enum { BYTES_BEFORE_DATA = 36, FORMAT_BYTES = 16, PCM = 1, CHANNELS = 1 };
    fputs("RIFF", file);
    put_number(file, BYTES_BEFORE_DATA + data_bytes, 4);
    fputs("WAVEfmt ", file);
    put_number(file, FORMAT_BYTES, 4);
    put_number(file, PCM, 2);
    put_number(file, CHANNELS, 2);
    put_number(file, SAMPLE_RATE, 4);
    put_number(file, SAMPLE_RATE * SAMPLE_BYTES, 4);
    put_number(file, SAMPLE_BYTES, 2);
    put_number(file, SAMPLE_BYTES * 8, 2);
    fputs("data", file);
    put_number(file, data_bytes, 4);
}

bool wav_write(Wav *wav, FILE *file) {
    double seconds = fmax(synthesiser_end(&wav->synthesiser, false) - wav->synthesiser.time, 0);
    wav->is_full |= seconds > LONGEST_SECONDS;
    int left = (int)round(fmin(seconds, LONGEST_SECONDS) * SAMPLE_RATE);
    put_header(file, (uint32_t)left * SAMPLE_BYTES);
    for (; left > 0 && !ferror(file); left -= BLOCK) {
        int16_t samples[BLOCK];
        synthesiser_render(&wav->synthesiser, samples, BLOCK);
        for (int i = 0; i < MIN(left, BLOCK); i++)
            put_number(file, (uint16_t)samples[i], SAMPLE_BYTES);
    }
    return !ferror(file);
}
