// The rest of the PC: its memory, its ports and its speaker.
#pragma once

#include "runtime/clock.h"
#include "runtime/sound.h"

// A spell of INKEY$ finding nothing.
typedef struct {
    uint64_t count, clock_readings;
    double start, batch_start;
} Polling;

struct Hardware {
    unsigned char *memory; // made when first used
    int segment;
    int last_scan_code;
    bool in_retrace;
    Polling polling;
    Sound sound;
};

Hardware *hardware_new(void);
void hardware_free(Hardware *hardware);
void hardware_reset(Hardware *hardware);
