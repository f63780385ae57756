// What pacing needs to know of each statement, as far as the text can tell: what it cost on the
// first PC, and what part it could play in a game. pace.h says what is made of that.
//
// A statement's roles come first from its own tree. Then the whole program is searched for keys
// that steer (steering.h), for delay loops and for things that move. Those are the triggers.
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

// Whether it polls and goes on without a key.
static inline bool polls_in_passing(unsigned roles) {
    return (roles & (ROLE_POLLS | ROLE_BLOCKS)) == ROLE_POLLS;
}

typedef struct {
    int cost; // see cost.h
    unsigned roles;
} Profile;

typedef LIST(Profile) Profiles;

// Adds the statements that the program has gained. Only the first call finds triggers.
void profile_program(Profiles *profiles, const Program *program);
