#include "pc/tune.h"

#include <math.h>
#include <string.h>

#include "pc/hardware.h"
#include "pc/macro.h"

// Notes are numbered in semitones, from 1 for the C of octave 0. Note 0 is a rest.
enum { OCTAVE = 12, TOP_OCTAVE = 6, TOP_NOTE = 84, CONCERT_A = 34, CONCERT_PITCH = 440 };

// The original looks only at a number's low byte, and listings have come to rely on T2880.
static int read_byte(Macro *macro, int least, int most, const char *what) {
    macro_take(macro, "+");
    int number = macro_number(macro, 0, INT32_MAX, what);
    return runtime_require(macro->runtime, number % (UINT8_MAX + 1), least, most, what);
}

// dots = {"."}, each making the note half as long again
static void play_note(Macro *macro, int number, int length) {
    if (!length)
        return;
    const Voice *voice = macro->context;
    Note note = {.voice = (int)(voice - macro->runtime->hardware->sound.voices),
                 .volume = voice->volume,
                 .end = 240.0 / voice->tempo / length};
    while (macro_take(macro, "."))
        note.end *= 1.5;
    note.hertz = number ? round(CONCERT_PITCH * exp2((double)(number - CONCERT_A) / OCTAVE)) : 0;
    note.release = number ? note.end * voice->fill : note.end;
    sound_queue(macro->runtime, note);
}

// note = letter ["#" | "+" | "-"] [number] dots
static void play_letter(Macro *macro, int letter) {
    static const char scale[] = "C D EF G A B";
    const Voice *voice = macro->context;
    int sign = macro_take(macro, "#+-");
    if (sign && strchr(sign == '-' ? "CF" : "BE", letter))
        runtime_raise(macro->runtime, ERROR_ILLEGAL_CALL, "%c%c is no black key", letter, sign);
    int semitone = (int)(strchr(scale, letter) - scale) + (sign == '-' ? -1 : sign != 0);
    int length = macro_at_number(macro) ? read_byte(macro, 0, 64, "the length") : 0;
    play_note(macro, voice->octave * OCTAVE + semitone + 1, length ? length : voice->length);
}

// mode = "M" ("F" | "B" | "N" | "L" | "S")
static void set_mode(Macro *macro) {
    Voice *voice = macro->context;
    int mode = macro_take(macro, "FBNLS");
    if (!mode)
        macro_refuse(macro, "F, B, N, L or S");
    if (mode == 'F' || mode == 'B')
        macro->runtime->hardware->sound.in_background = mode == 'B';
    else
        voice->fill = mode == 'L' ? 1 : mode == 'N' ? 7.0 / 8 : 3.0 / 4;
}

// command = note | mode | ("N" | "P") number dots | ("L" | "T" | "O" | "V") number | "<" | ">"
static void play_command(Macro *macro) {
    Voice *voice = macro->context;
    const char *commands = "VABCDEFGMNPLTO<>";
    int command = macro_take(macro, commands + !macro->runtime->dialect->sound_chip);
    switch (command) {
    case 0: macro_refuse(macro, "a note or a command");
    case 'M': set_mode(macro); break;
    case 'N': play_note(macro, read_byte(macro, 0, TOP_NOTE, "the note"), voice->length); break;
    case 'P': play_note(macro, 0, read_byte(macro, 0, 64, "the length")); break;
    case 'L': voice->length = read_byte(macro, 1, 64, "the length"); break;
    case 'T': voice->tempo = read_byte(macro, 32, 255, "the tempo"); break;
    case 'O': voice->octave = read_byte(macro, 0, TOP_OCTAVE, "the octave"); break;
    case 'V': voice->volume = read_byte(macro, 0, FULL_VOLUME, "the volume"); break;
    case '<': voice->octave -= voice->octave > 0; break;
    case '>': voice->octave += voice->octave < TOP_OCTAVE; break;
    default: play_letter(macro, command);
    }
}

// All the voices are queued before any is waited for, so that they keep together.
void tune_play(Runtime *runtime, const Value *texts) {
    static const MacroLanguage language = {"tune", play_command};
    Voice *voices = runtime->hardware->sound.voices;
    if (texts[1].string || texts[2].string)
        sound_align(runtime, TONE_VOICES);
    for (int i = 0; i < TONE_VOICES; i++)
        if (texts[i].string)
            macro_run(&(Macro){runtime, &language, &voices[i], .text = texts[i].string});
    for (int i = 0; i < TONE_VOICES; i++)
        if (texts[i].string)
            sound_wait(runtime, i);
}
