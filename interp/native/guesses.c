#include "native/guesses.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/arithmetic.h"

// An array is converted at every entry and exit, so only so many elements are, all told.
enum { RESHAPE_LIMIT = 3, CONVERSION_LIMIT = 2000000 };

Range guess_range(Guess guess, Kind kind, const Dialect *dialect) {
    bool is_double = kind == KIND_DOUBLE;
    const double largest[] = {UINT8_MAX, INT16_MAX, (is_double ? 0x1p52 : 0x1p24) - 1,
                              is_double ? 0x1p52 : 0x1p40};
    if (guess == GUESS_NOTHING)
        return up_to_magnitude(kind == KIND_SINGLE ? single_limit(dialect) : double_limit(dialect));
    return (Range){guess == GUESS_BYTE ? 0 : -largest[guess], largest[guess]};
}

// A Microsoft number that an integer cannot hold must not seem whole: a double for want of its
// last bits, or a zero whose sign MKS$ can show.
static double number_at(const Runtime *runtime, const void *place, size_t size) {
    double real = size == sizeof(float) ? *(const float *)place : *(const double *)place;
    if (!has_microsoft_operators(runtime))
        return real;
    double number = size == sizeof(float) ? real : packed_cut(real);
    bool loses = real == 0 ? signbit(real) : size != sizeof(float) && packed_from(number) != real;
    return double_of_bits(bits_of_double(number) | loses);
}

double number_in(const Runtime *runtime, int slot) {
    Value value = runtime->variables.values.items[slot];
    Kind kind = runtime->variables.slots.items[slot].kind;
    return kind == KIND_DOUBLE   ? number_at(runtime, &value, sizeof(double))
           : kind == KIND_SINGLE ? number_at(runtime, &value, sizeof(float))
                                 : value.integer;
}

Guess guess_from(double number, Kind kind) {
    Guess guess = GUESS_BYTE;
    while (guess < GUESS_NOTHING && !(is_within(exactly(number), guess_range(guess, kind, NULL)) &&
                                      (guess > GUESS_WHOLE || number == (double)(int64_t)number)))
        guess++;
    return guess;
}

static Guess weaker(Guess one, Guess other) {
    return MAX(one, other);
}

void guesses_init(Guesses *guesses, const Machine *machine) {
    int slots = machine->runtime->variables.slots.count;
    int instructions = machine->code->instructions.count;
    *guesses =
        (Guesses){allocate(slots, 1), allocate(slots, 1), allocate(instructions, sizeof(bool)),
                  allocate(instructions, sizeof(bool)), 0};
}

void guesses_free(Guesses *guesses) {
    free(guesses->of_slots);
    free(guesses->reshapes);
    free(guesses->not_whole);
    free(guesses->varies);
}

// The floats of a variable or an array.
typedef struct {
    char *first, *end;
    size_t size;
} Floats;

static Floats floats_in(const Runtime *runtime, int slot) {
    const Slot *about = &runtime->variables.slots.items[slot];
    Value *value = &runtime->variables.values.items[slot];
    size_t size = element_size(about->type);
    char *first = about->kind == KIND_ARRAY ? value->array->elements : (void *)value;
    return (Floats){first, first + size * (about->kind == KIND_ARRAY ? value->array->count : 1),
                    size};
}

// An array that can be passed to a sub may be written under another name, so it stays as it is.
Guess guess_for(const Guesses *guesses, const Runtime *runtime, int slot) {
    bool is_array = runtime->variables.slots.items[slot].kind == KIND_ARRAY;
    if (is_array &&
        (runtime->dialect->has_subs ||
         guesses->elements_converted + runtime->variables.values.items[slot].array->count >
             CONVERSION_LIMIT))
        return GUESS_NOTHING;
    Floats floats = floats_in(runtime, slot);
    Guess guess = weaker(guesses->of_slots[slot], is_array ? GUESS_BYTE : GUESS_SHORT);
    for (const char *place = floats.first; place < floats.end; place += floats.size)
        guess = weaker(guess, guess_from(number_at(runtime, place, floats.size),
                                         floats.size == sizeof(float) ? KIND_SINGLE : KIND_DOUBLE));
    return guess;
}

const Array *guess_shape(const Guesses *guesses, const Runtime *runtime, int slot) {
    const Array *array = runtime->variables.values.items[slot].array;
    return array->rank && guesses->reshapes[slot] < RESHAPE_LIMIT ? array : NULL;
}

// A whole counter is not checked on its way to the limit, so its open loop has a say too.
static Guess guess_from_loops(const Machine *machine, int slot) {
    Guess guess = GUESS_BYTE;
    if (machine->runtime->dialect->pairing != PAIR_AS_BLOCKS)
        for (const Frame *frame = machine->stack.top; frame->tag > 0; frame--)
            if (frame->counter == slot)
                guess =
                    weaker(guess, frame->whole_step ? guess_from(frame->whole_limit, KIND_SINGLE)
                                                    : GUESS_MODERATE);
    return guess;
}

static bool has_shape(const Array *array, const Array *shape) {
    return array->elements == shape->elements && array->rank == shape->rank &&
           !memcmp(array->extents, shape->extents, shape->rank * sizeof *shape->extents);
}

static bool holds(Guesses *guesses, const Guessed *guessed, const Machine *machine) {
    int slot = guessed->slot;
    if (guessed->shape.rank &&
        !has_shape(machine->runtime->variables.values.items[slot].array, &guessed->shape)) {
        guesses->reshapes[slot] += guesses->reshapes[slot] < RESHAPE_LIMIT;
        return false;
    }
    if (guessed->guess == GUESS_NOTHING)
        return true;
    Guess allowed =
        weaker(guess_for(guesses, machine->runtime, slot), guess_from_loops(machine, slot));
    guesses->elements_converted += guessed->shape.count;
    if (allowed > guessed->guess)
        guesses->of_slots[slot] = allowed;
    return allowed <= guessed->guess;
}

static void convert(const GuessedList *list, Runtime *runtime, bool to_integers) {
    LIST_EACH (Guessed, guessed, *list) {
        if (guessed->guess > GUESS_WHOLE)
            continue;
        Floats floats = floats_in(runtime, guessed->slot);
        for (char *place = floats.first; place < floats.end; place += floats.size) {
            Value value = {0};
            bool is_single = floats.size == sizeof(float);
            memcpy(&value, place, is_single ? sizeof(float) : sizeof(double));
            if (is_single && to_integers)
                value.integer = (int32_t)value.single;
            else if (is_single)
                value.single = (float)value.integer;
            else if (to_integers)
                value.wide = (int64_t)double_meant(runtime, value.real);
            else
                value.real = double_held(runtime, (double)value.wide);
            memcpy(place, &value, is_single ? sizeof(float) : sizeof(double));
        }
    }
}

bool guesses_apply(Guesses *guesses, const GuessedList *list, Machine *machine) {
    bool all_hold = true;
    LIST_EACH (Guessed, guessed, *list)
        all_hold &= holds(guesses, guessed, machine);
    if (all_hold)
        convert(list, machine->runtime, true);
    return all_hold;
}

void guesses_undo(const GuessedList *list, Runtime *runtime) {
    convert(list, runtime, false);
}
