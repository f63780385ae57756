#include "native/guesses.h"

#include "runtime/arithmetic.h"

double guess_bound(Guess guess, Kind kind, const Dialect *dialect) {
    static const double bounds[] = {INT16_MAX, LARGEST_WHOLE, 0x1p40};
    return guess != GUESS_NOTHING ? bounds[guess]
           : kind == KIND_SINGLE  ? single_limit(dialect)
                                  : double_limit(dialect);
}

static bool is_single(const Runtime *runtime, int slot) {
    return runtime->variables.slots.items[slot].kind == KIND_SINGLE;
}

static double number_in(const Runtime *runtime, int slot) {
    Value value = runtime->variables.values.items[slot];
    return is_single(runtime, slot) ? value.single : value.real;
}

static Guess guess_from(double number) {
    Guess guess = GUESS_SHORT;
    while (guess < GUESS_NOTHING && !(fabs(number) <= guess_bound(guess, KIND_DOUBLE, NULL) &&
                                      (guess > GUESS_WHOLE || number == (int32_t)number)))
        guess++;
    return guess;
}

Guess guess_from_value(const Runtime *runtime, int slot) {
    return guess_from(number_in(runtime, slot));
}

// A whole counter is not checked on its way to the limit, so its open loop has a say too.
static Guess guess_from_loops(const Machine *machine, int slot, Guess guess) {
    if (machine->runtime->dialect->pairing == PAIR_AS_BLOCKS)
        return guess;
    for (const Frame *frame = machine->stack.top; frame->tag > 0; frame--) {
        if (frame->counter != slot)
            continue;
        Guess needed = frame->whole_step ? guess_from(frame->whole_limit) : GUESS_MODERATE;
        guess = needed > guess ? needed : guess;
    }
    return guess;
}

bool guesses_apply(Guesses *guesses, const GuessedList *variables, Machine *machine) {
    Runtime *runtime = machine->runtime;
    bool hold = true;
    LIST_EACH (Guessed, variable, *variables) {
        int slot = variable->slot;
        Guess allowed = guess_from_loops(machine, slot, guess_from_value(runtime, slot));
        if (allowed > variable->guess) {
            guesses->of_slots[slot] = allowed;
            hold = false;
        }
    }
    LIST_EACH (Guessed, variable, *variables)
        if (hold && variable->guess <= GUESS_WHOLE)
            runtime->variables.values.items[variable->slot].integer =
                (int32_t)number_in(runtime, variable->slot);
    return hold;
}

void guesses_undo(const GuessedList *variables, Runtime *runtime) {
    LIST_EACH (Guessed, variable, *variables) {
        Value *value = &runtime->variables.values.items[variable->slot];
        if (variable->guess <= GUESS_WHOLE)
            *value = is_single(runtime, variable->slot) ? (Value){.single = (float)value->integer}
                                                        : (Value){.real = value->integer};
    }
}
