// Finds out whether a poll of the keyboard steers the program, can only stop it, or only waits.
//
// The program is followed from the poll twice: as if no key had come, and as if some key other than
// Escape had. A condition on the key then has a known result, and any other is followed both ways.
// The poll steers if only the second walk changes variables and then comes back to it.
#pragma once

#include "workspace/profile.h"

// Gives the polls ROLE_BLOCKS, ROLE_STEERS or ROLE_ONLY_ESCAPES.
void steering_add_roles(const Program *program, Profile *profiles);
