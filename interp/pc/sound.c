#include "pc/sound.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "pc/console.h"
#include "pc/hardware.h"
#include "runtime/arithmetic.h"
#include "runtime/array.h"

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

// Waits for the last of them, unless they play in the background.
static void sound_finish_notes(Runtime *runtime) {
    const Sound *sound = &runtime->hardware->sound;
    if (!sound->in_background)
        wait_until(runtime, sound->ends[sound->newest]);
}

// The program goes on once the note has begun, or in the background once it is queued.
static void sound_add_note(Runtime *runtime, double seconds) {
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

// The language of PLAY's strings.

enum { TUNE_DEPTH_LIMIT = 32, NAME_LIMIT = 40 };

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

static int read_number(Tune *tune, int least, int most, const char *what);
static double named_number(Tune *tune);

// A variable's value. One that was never set holds zero, or no string.
typedef struct {
    Type type;
    Value value;
} Found;

// subscripts = (digits | named) {"," (digits | named)} (")" | "]")
static Value read_element(Tune *tune, const char *name, Type type) {
    Runtime *runtime = tune->runtime;
    Value subscripts[RANK_LIMIT], element = {0};
    int rank = 0, slot = variables_find(&runtime->variables, name, type, true);
    do
        subscripts[rank++].integer = isalpha(look_ahead(tune))
                                         ? rounded(named_number(tune))
                                         : read_number(tune, 0, INT16_MAX, "a subscript");
    while (rank < RANK_LIMIT && take_any(tune, ","));
    if (!take_any(tune, ")]"))
        refuse(tune, "')'");
    if (slot == NOT_FOUND)
        return element;
    Array *array = runtime->variables.values.items[slot].array;
    size_t offset = (size_t)array_offset(runtime, array, rank, subscripts) * element_size(type);
    if (type == TYPE_STRING)
        return (Value){.string = (String *)((char *)array->elements + offset)};
    memcpy(&element, (char *)array->elements + offset, element_size(type));
    return element;
}

// named = name [sigil] [("(" | "[") subscripts]
static Found read_named(Tune *tune) {
    char name[NAME_LIMIT + 1] = "";
    if (!isalpha(look_ahead(tune)))
        refuse(tune, "a variable");
    for (int length = 0; isalnum(look_ahead(tune)) || look_ahead(tune) == '.'; tune->at++)
        if (length < NAME_LIMIT)
            name[length++] = (char)look_ahead(tune);
    const Variables *variables = &tune->runtime->variables;
    Type type = type_of_sigil((char)take_any(tune, "%!#$"));
    if (type == TYPE_NONE)
        type = variables_default_type(variables, name);
    if (take_any(tune, "(["))
        return (Found){type, read_element(tune, name, type)};
    int slot = variables_find(variables, name, type, false);
    return (Found){type, slot == NOT_FOUND ? (Value){0} : variables->values.items[slot]};
}

// variable = named ";" | the three bytes of VARPTR$
static Found read_variable(Tune *tune) {
    const Variables *variables = &tune->runtime->variables;
    if (look_ahead(tune) > ' ' || tune->text->length - tune->at < 3) {
        Found found = read_named(tune);
        if (!take_any(tune, ";"))
            refuse(tune, "';'");
        return found;
    }
    const unsigned char *bytes = (unsigned char *)tune->text->text + tune->at;
    int slot = bytes[1] | bytes[2] << 8;
    const Slot *about = slot < variables->slots.count ? &variables->slots.items[slot] : NULL;
    if (!about || about->role != SLOT_VARIABLE || about->kind == KIND_ARRAY)
        refuse(tune, "a variable");
    tune->at += 3;
    return (Found){about->type, variables->values.items[slot]};
}

static double number_in(const Tune *tune, Found found) {
    if (found.type == TYPE_STRING)
        runtime_raise(tune->runtime, ERROR_TYPE_MISMATCH, "the tune needs a number, not a string");
    return found.type == TYPE_SINGLE   ? found.value.single
           : found.type == TYPE_DOUBLE ? found.value.real
                                       : found.value.integer;
}

static double named_number(Tune *tune) {
    return number_in(tune, read_named(tune));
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
        value = round(number_in(tune, read_variable(tune)));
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
        sound_add_note(tune->runtime, seconds);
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
    Found found = read_variable(tune);
    if (found.type != TYPE_STRING)
        runtime_raise(tune->runtime, ERROR_TYPE_MISMATCH, "X in a tune takes a string");
    if (tune->depth == TUNE_DEPTH_LIMIT)
        runtime_raise(tune->runtime, ERROR_OUT_OF_MEMORY, "tunes are nested more than %d deep",
                      TUNE_DEPTH_LIMIT);
    console_attend(tune->runtime);
    if (found.value.string)
        play_tune(tune->runtime, found.value.string, tune->depth + 1);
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

void tune_play(Runtime *runtime, const String *text) {
    play_tune(runtime, text, 0);
    sound_finish_notes(runtime);
}
