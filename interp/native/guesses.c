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

Guess guess_from(double number, Kind kind) {
    bool is_whole = fabs(number) < 0x1p52 && number == (double)(int64_t)number;
    if (!is_whole && kind == KIND_SINGLE && fabs(number) < SMALLEST_MODERATE)
        return GUESS_NOTHING;
    Guess guess = is_whole ? GUESS_BYTE : GUESS_MODERATE;
    while (guess < GUESS_NOTHING && !is_within(exactly(number), guess_range(guess, kind, NULL)))
        guess++;
    return guess;
}

void guesses_init(Guesses *guesses, const Machine *machine) {
    int slots = slots_count(machine);
    *guesses = (Guesses){allocate(slots, 1), allocate(slots, 1),
                         allocate(machine->code->instructions.count, 1), 0};
}

void guesses_free(Guesses *guesses) {
    free(guesses->of_slots);
    free(guesses->reshapes);
    free(guesses->failures);
}

static Value element_of(const Array *array, size_t index) {
    return array->type == TYPE_SINGLE ? (Value){.integer = ((int32_t *)array->elements)[index]}
                                      : (Value){.wide = ((int64_t *)array->elements)[index]};
}

static Guess weaker(Guess one, Guess other) {
    return MAX(one, other);
}

// An array that can be passed to a sub may be written under another name, so it stays as it is.
Guess guess_for(const Guesses *guesses, const Machine *machine, int slot) {
    const Runtime *runtime = machine->runtime;
    Slot about = slot_about(machine, slot);
    Kind kind = kind_of(about.type);
    Guess guess = guesses->of_slots[slot];
    if (about.kind != KIND_ARRAY)
        return weaker(weaker(guess, GUESS_SHORT), guess_from(slot_number(machine, slot), kind));
    const Array *array = slot_value(machine, slot).array;
    if (runtime->dialect->has_subs || guesses->elements_converted + array->count > CONVERSION_LIMIT)
        return GUESS_NOTHING;
    for (size_t i = 0; i < array->count; i++)
        if (element_of(array, i).wide)
            guess = weaker(guess,
                           guess_from(number_of_value(runtime, element_of(array, i), kind), kind));
    return guess;
}

const Array *guess_shape(const Guesses *guesses, const Runtime *runtime, int slot) {
    const Array *array = runtime->variables.values.items[slot].array;
    return array->rank && guesses->reshapes[slot] < RESHAPE_LIMIT ? array : NULL;
}

static bool has_shape(const Array *array, const Array *shape) {
    return array->elements == shape->elements && array->rank == shape->rank &&
           !memcmp(array->extents, shape->extents, shape->rank * sizeof *shape->extents);
}

bool guess_holds(Guesses *guesses, const Machine *machine, int slot, Guess guess,
                 const Array *shape) {
    if (shape && !has_shape(slot_value(machine, slot).array, shape)) {
        guesses->reshapes[slot] += guesses->reshapes[slot] < RESHAPE_LIMIT;
        return false;
    }
    if (guess == GUESS_NOTHING)
        return true;
    Guess allowed = guess_for(guesses, machine, slot);
    guesses->elements_converted += shape ? shape->count : 0;
    if (allowed > guess)
        guesses->of_slots[slot] = allowed;
    return allowed <= guess;
}

// Zero has the same bits in both forms.
void guess_convert(const Runtime *runtime, const Array *array, bool to_integers) {
    Kind kind = kind_of(array->type);
    for (size_t i = 0; i < array->count; i++) {
        Value value = element_of(array, i);
        if (!value.wide)
            continue;
        value = (to_integers ? whole_of_value : value_of_whole)(runtime, value, kind);
        if (kind == KIND_SINGLE)
            ((int32_t *)array->elements)[i] = value.integer;
        else
            ((int64_t *)array->elements)[i] = value.wide;
    }
}
