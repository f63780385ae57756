// Unsaved programs, kept in the user's state folder. Each has a file of its own, named by the time.
#pragma once

#include "listing/listing.h"

// A zeroed one is ready for use.
typedef struct {
    Buffer folder; // empty until it is needed
} Recovery;

// Adds the path of a file in the state folder, and makes the folder. False if there can be none.
bool recovery_state_file(Recovery *recovery, const char *name, Buffer *path);
// Says on standard error where the program is kept.
void recovery_keep(Recovery *recovery, const Listing *listing);
// Tells of a program that was kept since the user was last told.
void recovery_announce(Recovery *recovery, bool is_attended);
// Loads the latest program for 1, the one before it for 2, and so on.
bool recovery_load(Recovery *recovery, int age, Listing *listing);
void recovery_list(Recovery *recovery, Buffer *text);
void recovery_free(Recovery *recovery);
