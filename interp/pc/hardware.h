// The rest of the PC: its memory, its ports and its speaker.
//
// Memory is a plain megabyte, with exceptions. An address is offered in turn to the BIOS's data, to
// the screen and to the program's variables, and whichever claims it makes the byte from its state.
#pragma once

#include "pc/clock.h"
#include "pc/sound.h"
#include "pc/variable_memory.h"

// The polls of the keyboard since the last one that found a key; see polling.c.
typedef struct {
    uint64_t count, clock_readings;
    double start, batch_start;
} Polling;

struct Hardware {
    unsigned char *memory; // made when first used
    int segment;
    bool in_retrace;
    Polling polling;
    Sound sound;
    VariableMemory variables;
};

Hardware *hardware_new(void);
void hardware_free(Hardware *hardware);
void hardware_reset(Runtime *runtime);
// A byte of the megabyte that PEEK and POKE reach. The screen and the BIOS's data are live there.
int hardware_peek(Runtime *runtime, int segment, int offset);
void hardware_poke(Runtime *runtime, int segment, int offset, int value);
// An address, which a listing may give with or without a sign.
int word_from(Runtime *runtime, Value given);
