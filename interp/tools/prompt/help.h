// HELP, which lists the commands or the keywords, or shows a word's rows of the manual.
#pragma once

#include "tools/prompt/state.h"

void help_show(Prompt *prompt, const char *topic);
