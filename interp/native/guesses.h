// GW-BASIC counts in single precision, but such numbers are nearly always small and whole, and an
// array seldom changes its shape. Machine code is compiled on these guesses and checks them; a
// guess that fails is not made again.
#pragma once

#include "native/range.h"
#include "runtime/array.h"
#include "vm/machine.h"

// What a float variable or array is taken to hold. The first three are kept as integers of
// the same size.
typedef enum {
    GUESS_BYTE,     // 0 to 255, as on a board; for arrays only
    GUESS_SHORT,    // fit for a subscript as it is
    GUESS_WHOLE,    // exact in its type
    GUESS_MODERATE, // a product of two cannot overflow
    GUESS_NOTHING,
} Guess;

Range guess_range(Guess guess, Kind kind, const Dialect *dialect);
// The value of an integer, single or double slot, while no machine code runs.
double number_in(const Runtime *runtime, int slot);
// The strongest guess that a number allows.
Guess guess_from(double number, Kind kind);

// What has gone wrong so far.
typedef struct {
    unsigned char *of_slots; // the strongest Guess that has not failed
    unsigned char *reshapes; // how often each array has changed its shape
    bool *not_whole;         // for each instruction: its result has been no whole number
    bool *varies;            // for each instruction: an entry there has failed its preconditions
    size_t elements_converted;
} Guesses;

void guesses_init(Guesses *guesses, const Machine *machine);
void guesses_free(Guesses *guesses);
// For a slot of floats. An array must have a fixed shape.
Guess guess_for(const Guesses *guesses, const Runtime *runtime, int slot);
// The array, if its present shape is worth compiling in; otherwise NULL.
const Array *guess_shape(const Guesses *guesses, const Runtime *runtime, int slot);

typedef struct {
    int slot;
    Guess guess;
    Array shape; // of rank 0 for a plain variable
} Guessed;

typedef LIST(Guessed) GuessedList;

// Turns what is guessed whole into integers. If any guess is wrong, it changes no value, corrects
// the guesses and returns false.
bool guesses_apply(Guesses *guesses, const GuessedList *list, Machine *machine);
// Turns them back into floats.
void guesses_undo(const GuessedList *list, Runtime *runtime);
