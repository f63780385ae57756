// What pacing needs to know of each statement, as far as the text can tell: what it cost on the
// first PC, and what part it could play in a game. pace.h says what is made of that.
//
// The hard question is whether a poll of the keyboard steers the program, or can only stop it. So
// the program is followed from the poll twice: as if no key had come, and as if some key other than
// Escape had. The poll steers if only the second walk changes variables and then comes back to it.
#pragma once

#include "syntax/tree.h"

typedef enum {
    ROLE_SHOWS = 1 << 0,  // it prints, draws or sounds
    ROLE_ERASES = 1 << 1, // it takes a small thing off the screen, as one does to move it
    ROLE_BLOCKS = 1 << 2, // it waits for input, or is faulty
    ROLE_POLLS = 1 << 3,
    ROLE_STEERS = 1 << 4,
    ROLE_TIMES = 1 << 5,         // it reads the clock
    ROLE_IDLE = 1 << 6,          // it works nothing out: a jump, a plain test, a poll or a count
    ROLE_COUNTS = 1 << 7,        // it adds one, or is a FOR or NEXT of a modest range
    ROLE_DELAYS = 1 << 8,        // it belongs to a loop that does nothing but count
    ROLE_TRIGGER = 1 << 9,       // a game or a delay could begin here
    ROLE_WORKS = 1 << 10,        // it is not idle, and does more than show a plain value
    ROLE_ONLY_ESCAPES = 1 << 11, // of a poll: no other key makes a difference
} Role;

typedef struct {
    int cost; // in the original's instructions, apart from the characters that it prints
    unsigned roles;
} Profile;

typedef LIST(Profile) Profiles;

// Adds the statements that the program has gained. Only the first call finds triggers.
void profile_program(Profiles *profiles, const Program *program);
