// GW-BASIC counts in single precision, but such numbers are nearly always small and whole. Machine
// code is compiled on that guess and checks it; a guess that fails is not made again.
#pragma once

#include "vm/machine.h"

// What a float variable is taken to hold. The first two are kept as integers.
typedef enum {
    GUESS_SHORT,    // fit for a subscript as it is
    GUESS_WHOLE,    // exact in a single
    GUESS_MODERATE, // a product of three cannot overflow
    GUESS_NOTHING,
} Guess;

#define LARGEST_WHOLE (0x1p24 - 1)

typedef struct {
    unsigned char *of_slots; // the boldest Guess that has not failed
    bool *not_whole;         // for each instruction: its result has been no whole number
} Guesses;

// The largest magnitude that a guess allows.
double guess_bound(Guess guess, Kind kind, const Dialect *dialect);
// The boldest guess that a slot's value allows.
Guess guess_from_value(const Runtime *runtime, int slot);

typedef struct {
    int slot;
    Guess guess;
} Guessed;

typedef LIST(Guessed) GuessedList;

// Turns the variables that are guessed whole into integers. If any guess is wrong, it changes no
// variable, corrects the guesses and returns false.
bool guesses_apply(Guesses *guesses, const GuessedList *variables, Machine *machine);
// Turns them back into floats.
void guesses_undo(const GuessedList *variables, Runtime *runtime);
