#include "runtime/sound.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "console/display.h"
#include "runtime/builtins.h"
#include "runtime/clock.h"
#include "runtime/hardware.h"
#include "runtime/keyboard.h"

enum { TUNE_DEPTH_LIMIT = 32, NAME_LIMIT = 40 };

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
    if (console_is_terminal(runtime->console))
        runtime_obey(runtime, console_sleep(runtime->console, seconds));
    else
        clock_skip(runtime->clock, seconds);
}

static void finish_notes(Runtime *runtime) {
    const Sound *sound = &runtime->hardware->sound;
    if (!sound->in_background)
        wait_until(runtime, sound->ends[sound->newest]);
}

// The program goes on once the note has begun, or in the background once it is queued.
static void add_note(Runtime *runtime, double seconds) {
    if (clock_is_repeatable(runtime->clock))
        return;
    Sound *sound = &runtime->hardware->sound;
    int place = (sound->newest + 1) % NOTE_LIMIT;
    double start = fmax(sound->ends[sound->newest], clock_elapsed(runtime->clock));
    wait_until(runtime, sound->in_background ? sound->ends[place] : start);
    sound->ends[sound->newest = place] = start + seconds;
}

BUILTIN(beep) {
    console_ring_bell(runtime->console);
    add_note(runtime, BEEP_SECONDS);
}

BUILTIN(set_pitch) {
    runtime->hardware->sound.pitch = argument[0].integer;
}

// A duration of 0 silences whatever is playing.
BUILTIN(sound_for) {
    Sound *sound = &runtime->hardware->sound;
    double ticks = argument[0].single;
    if (!ticks) {
        memset(sound->ends, 0, sizeof sound->ends);
        return;
    }
    if (sound->pitch)
        runtime_require(runtime, sound->pitch, 37, INT16_MAX, "the frequency");
    if (fabs(ticks) > UINT16_MAX)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the duration must be at most 65535 ticks");
    add_note(runtime, fmax(ticks, 0) / TICKS_A_SECOND);
}

typedef struct {
    Runtime *runtime;
    const String *text;
    int at, depth;
} Tune;

// The next character in upper case, or NUL at the end. Blanks do not count.
static int look_ahead(Tune *tune) {
    while (tune->at < tune->text->length && tune->text->text[tune->at] == ' ')
        tune->at++;
    return tune->at < tune->text->length ? toupper((unsigned char)tune->text->text[tune->at]) : 0;
}

// Takes the next character if it is one of these, and otherwise returns NUL.
static int take_any(Tune *tune, const char *characters) {
    int next = look_ahead(tune);
    if (!next || !strchr(characters, next))
        return 0;
    tune->at++;
    return next;
}

static noreturn void refuse(const Tune *tune, const char *wanted) {
    runtime_raise(tune->runtime, ERROR_ILLEGAL_CALL, "expected %s at character %d of the tune",
                  wanted, tune->at + 1);
}

// variable = name [sigil] ";"
// Returns NULL for one that was never set.
static const Value *read_variable(Tune *tune, Type *type) {
    char name[NAME_LIMIT + 1] = "";
    if (!isalpha(look_ahead(tune)))
        refuse(tune, "a variable");
    for (int length = 0; isalnum(look_ahead(tune)) || look_ahead(tune) == '.'; tune->at++)
        if (length < NAME_LIMIT)
            name[length++] = (char)look_ahead(tune);
    const Variables *variables = &tune->runtime->variables;
    *type = type_of_sigil((char)take_any(tune, "%!#$"));
    if (*type == TYPE_NONE)
        *type = variables_default_type(variables, name);
    if (look_ahead(tune) == '(')
        runtime_raise(tune->runtime, ERROR_ILLEGAL_CALL, "an array inside a tune is not supported");
    if (!take_any(tune, ";"))
        refuse(tune, "';'");
    int slot = variables_find(variables, name, *type, false);
    return slot == NOT_FOUND ? NULL : &variables->values.items[slot];
}

static double variable_number(Tune *tune) {
    Type type = TYPE_NONE;
    const Value *value = read_variable(tune, &type);
    if (type == TYPE_STRING)
        runtime_raise(tune->runtime, ERROR_TYPE_MISMATCH, "'=' in a tune takes a number");
    return !value                ? 0
           : type == TYPE_SINGLE ? value->single
           : type == TYPE_DOUBLE ? value->real
                                 : value->integer;
}

static bool at_number(Tune *tune) {
    return isdigit(look_ahead(tune)) || look_ahead(tune) == '=';
}

// number = digits | "=" variable
static int read_number(Tune *tune, int least, int most, const char *what) {
    if (!at_number(tune))
        refuse(tune, what);
    double value = 0;
    if (take_any(tune, "="))
        value = round(variable_number(tune));
    else
        for (; isdigit(look_ahead(tune)); tune->at++)
            value = value * 10 + look_ahead(tune) - '0';
    return runtime_require(tune->runtime, (int)fmax(fmin(value, INT32_MAX), -INT32_MAX), least,
                           most, what);
}

// dots = {"."}, each making the note half as long again
static void play_note(Tune *tune, int length) {
    double seconds = length ? 240.0 / tune->runtime->hardware->sound.tempo / length : 0;
    while (take_any(tune, "."))
        seconds *= 1.5;
    if (length)
        add_note(tune->runtime, fmin(seconds, UINT16_MAX / TICKS_A_SECOND));
}

// note = letter ["#" | "+" | "-"] [number] dots
static void play_letter(Tune *tune, int letter) {
    int sign = take_any(tune, "#+-");
    if (sign && strchr(sign == '-' ? "CF" : "BE", letter))
        runtime_raise(tune->runtime, ERROR_ILLEGAL_CALL, "%c%c is no black key", letter, sign);
    int length = at_number(tune) ? read_number(tune, 0, 64, "the length") : 0;
    play_note(tune, length ? length : tune->runtime->hardware->sound.length);
}

static void play_tune(Runtime *runtime, const String *text, int depth);

// subtune = "X" variable
static void play_subtune(Tune *tune) {
    Type type = TYPE_NONE;
    const Value *value = read_variable(tune, &type);
    if (type != TYPE_STRING)
        runtime_raise(tune->runtime, ERROR_TYPE_MISMATCH, "X in a tune takes a string");
    if (tune->depth == TUNE_DEPTH_LIMIT)
        runtime_raise(tune->runtime, ERROR_OUT_OF_MEMORY, "tunes are nested more than %d deep",
                      TUNE_DEPTH_LIMIT);
    runtime_obey(tune->runtime, console_attend(tune->runtime->console));
    if (value)
        play_tune(tune->runtime, value->string, tune->depth + 1);
}

// mode = "M" ("F" | "B" | "N" | "L" | "S")
static void set_mode(Tune *tune) {
    int mode = take_any(tune, "FBNLS");
    if (!mode)
        refuse(tune, "F, B, N, L or S");
    if (mode == 'F' || mode == 'B')
        tune->runtime->hardware->sound.in_background = mode == 'B';
}

// command = note | subtune | mode | ("N" | "P") number dots | ("L" | "T" | "O") number | "<" | ">"
static void play_command(Tune *tune) {
    Sound *sound = &tune->runtime->hardware->sound;
    int command = take_any(tune, "ABCDEFGXMNPLTO<>");
    switch (command) {
    case 0: refuse(tune, "a note or a command");
    case 'X': play_subtune(tune); break;
    case 'M': set_mode(tune); break;
    case 'N':
        read_number(tune, 0, 84, "the note");
        play_note(tune, sound->length);
        break;
    case 'P': play_note(tune, read_number(tune, 0, 64, "the length")); break;
    case 'L': sound->length = read_number(tune, 1, 64, "the length"); break;
    case 'T': sound->tempo = read_number(tune, 32, 255, "the tempo"); break;
    case 'O': read_number(tune, 0, 6, "the octave"); break;
    case '<':
    case '>': break;
    default: play_letter(tune, command);
    }
}

// tune = {[";"] command} [";"]
static void play_tune(Runtime *runtime, const String *text, int depth) {
    Tune tune = {runtime, text, 0, depth};
    for (take_any(&tune, ";"); look_ahead(&tune); take_any(&tune, ";"))
        play_command(&tune);
}

BUILTIN(play) {
    play_tune(runtime, argument[0].string, 0);
    finish_notes(runtime);
}

// A program that asks is waiting for the music, so without a terminal some of it passes.
BUILTIN(notes_left) {
    runtime_require(runtime, argument[0].integer, 0, 255, "the argument");
    result->integer = sound_notes_left(runtime);
    runtime->progress += result->integer > 0;
    if (result->integer && !console_is_terminal(runtime->console))
        clock_skip(runtime->clock, 1 / TICKS_A_SECOND);
}

const Builtin sound_builtins[] = {
    {"BEEP", FAMILY_GW, ":", beep},
    {"sound.pitch", FAMILY_GW, ":i", set_pitch},
    {"sound.for", FAMILY_GW, ":f", sound_for},
    {"PLAY", FAMILY_GW, "i:i", notes_left},
    {"play.tune", FAMILY_GW, ":s", play},
    {0},
};
