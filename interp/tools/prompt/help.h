// HELP.
#pragma once

#include "tools/prompt/state.h"

void help_show(Prompt *prompt, const char *topic);
