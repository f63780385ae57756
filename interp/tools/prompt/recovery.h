// Unsaved programs, kept in the user's state folder. Each has a file of its own, named by the time.
//
// The program that is being worked on has a working copy there, so that it outlasts even a process
// that is killed. That file's name holds the number of the process, and RECOVER passes it over
// until a later sitting finds that the process is gone.
#pragma once

#include "listing/listing.h"

// A zeroed one is ready for use.
typedef struct {
    Arena paths;         // until the next update
    Buffer working_copy; // its path; empty while there is none
    bool has_warned;
} Recovery;

// The path of a file in the state folder, which is made. NULL if there can be none.
const char *recovery_state_file(Recovery *recovery, const char *name);
// Says on standard error where the program is kept.
void recovery_keep(Recovery *recovery, const Listing *listing);
// Makes the working copy hold this text, or with NULL removes it.
void recovery_update(Recovery *recovery, const Listing *listing, const Buffer *text);
// Tells of a program that was kept since the user was last told.
void recovery_announce(Recovery *recovery, bool is_attended);
// Loads the latest program for 1, the one before it for 2, and so on.
bool recovery_load(Recovery *recovery, int age, Listing *listing);
void recovery_list(Recovery *recovery, Buffer *text);
void recovery_free(Recovery *recovery);
