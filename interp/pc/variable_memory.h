// Variables as the original's bytes, for VARPTR, PEEK and POKE, and the pictures of GET and PUT.
//
// Values live in slots, in the processor's formats. A variable whose bytes are asked for gets an
// image beside it: the dialect's formats, with the first subscript running fastest. Whoever reads a
// part of the image refreshes it from the values first, and whoever writes stores it back. The
// image keeps what the values cannot, such as the other bytes of a float whose exponent is zero.
#pragma once

#include "runtime/runtime.h"

enum { DATA_SEGMENT = 0x13ad, DATA_START = 16 * DATA_SEGMENT };

// A variable, or an element. An array is known by itself and not by a slot, since it may stand in a
// parameter's too, and that holds another at the next call.
typedef struct {
    int slot; // of a plain variable, or NOT_FOUND
    Array *array;
    int offset;
} Place;

#define NO_PLACE ((Place){.slot = NOT_FOUND})

static inline bool place_exists(Place place) {
    return place.array || place.slot != NOT_FOUND;
}

Place place_in_slot(const Runtime *runtime, int slot, int offset);
// As the letter p of a signature passes it.
Place place_from(const Runtime *runtime, Value given);

Type variable_type(const Runtime *runtime, Place place);
Value variable_value(const Runtime *runtime, Place place);

// A variable's or array's bytes, or the text of one string.
typedef struct {
    Place place;
    bool is_text;
    int size;
    int address; // in the data segment, or 0 until one is asked for
    int segment; // of a far array, likewise; VARPTR$ has no room for it, and gives an address
    unsigned char *bytes;
} Image;

typedef struct {
    LIST(Image) images;
    int used, segments_used; // how many addresses, and how many segments, have been given out
} VariableMemory;

void variable_memory_clear(VariableMemory *memory);

// The bytes of a number or an array of numbers from this place on, or NULL if there are too few.
unsigned char *variable_bytes(Runtime *runtime, Place place, int count);
// Call after changing those.
void variable_bytes_store(Runtime *runtime, Place place, int count);

// The variable or element at an address of the data segment, for VARPTR$. NO_PLACE if there is
// none.
Place variable_at(Runtime *runtime, int address);
// These two take an address in the megabyte, and return false if no variable is there.
bool variable_peek(Runtime *runtime, int address, int *byte);
bool variable_poke(Runtime *runtime, int address, int byte);
