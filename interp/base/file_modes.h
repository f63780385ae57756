// What an OPEN statement can ask for.
#pragma once

// The values combine as bits.
typedef enum {
    MODE_CLOSED = 0,
    MODE_INPUT = 1,
    MODE_OUTPUT = 2,
    MODE_APPEND = 4,
    MODE_RANDOM = 8,
    MODE_BINARY = 16,
    MODES_SEEKING = MODE_RANDOM | MODE_BINARY,
    MODES_READING = MODE_INPUT | MODE_RANDOM,
    MODES_WRITING = MODE_OUTPUT | MODE_APPEND | MODE_RANDOM,
    MODES_ALL = MODES_READING | MODES_WRITING | MODE_BINARY,
} Mode;

typedef enum { ACCESS_UNSAID, ACCESS_READ, ACCESS_WRITE, ACCESS_BOTH } Access;

// The bits of the Access that other openings of the file are denied, or one of these.
typedef enum { SHARING_UNSAID = 0, SHARING_FREELY = 4 } Sharing;
