// Lines that arrive faster than anyone types are gathered, and go through the intake as a file
// does. A command, or a direct statement after a whole numbered line, ends the gathering.
#pragma once

#include "tools/prompt/state.h"

// Enters a line, together with any that were pasted after it.
void paste_enter(Prompt *prompt, const char *text);
