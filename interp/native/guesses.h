// GW-BASIC counts in single precision, but such numbers are nearly always small and whole, and an
// array seldom changes its shape. Machine code is compiled on these guesses and checks them. A
// guess about a number that has failed is not made again; an array may change its shape a few
// times.
#pragma once

#include "native/range.h"
#include "native/slots.h"
#include "runtime/array.h"

// What a float variable or array is taken to hold. The first three are kept as integers of
// the same size.
typedef enum {
    GUESS_BYTE,     // 0 to 255, as on a board; for arrays only
    GUESS_SHORT,    // fit for a subscript as it is
    GUESS_WHOLE,    // exact in its type
    GUESS_MODERATE, // a product of two cannot overflow, nor one of singles underflow
    GUESS_NOTHING,
} Guess;

// A moderate single is +0, or at least this far from it.
#define SMALLEST_MODERATE 0x1p-40

Range guess_range(Guess guess, Kind kind, const Dialect *dialect);
// The strongest guess that a number allows.
Guess guess_from(double number, Kind kind);

// The ways in which the code at an address has proved a guess wrong.
enum {
    FAILED_RESULT = 1,   // it was no whole number, or no limit that the counter can safely pass
    FAILED_HOISTING = 2, // a check that was moved out of the loop that starts here
    FAILED_ENTRY = 4,    // the values at an entry here were not like those that it first met
};

// What has gone wrong so far.
typedef struct {
    unsigned char *of_slots; // the strongest Guess that has not failed
    unsigned char *reshapes; // how often each array has changed its shape
    unsigned char *failures; // for each address
    size_t elements_converted;
} Guesses;

void guesses_init(Guesses *guesses, const Machine *machine);
void guesses_free(Guesses *guesses);
// For a slot of floats. An array must have a fixed shape.
Guess guess_for(const Guesses *guesses, const Machine *machine, int slot);
// The array, if its present shape is worth compiling in; otherwise NULL.
const Array *guess_shape(const Guesses *guesses, const Runtime *runtime, int slot);
// Whether a slot is still as it was guessed. If not, the guess is corrected. The shape may be NULL.
bool guess_holds(Guesses *guesses, const Machine *machine, int slot, Guess guess,
                 const Array *shape);
// Converts the elements of an array that is guessed to be whole, in place.
void guess_convert(const Runtime *runtime, const Array *array, bool to_integers);
