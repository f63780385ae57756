// The commands. Most are GW-BASIC's own statements, and serve IBasic as they are.
#pragma once

#include "tools/prompt/state.h"

bool command_matches(Prompt *prompt, const char *text);
void command_perform(Prompt *prompt, const char *text);
// Keeps the program's lines and their numbers.
void command_set_dialect(Prompt *prompt, const Dialect *dialect);

// Whether a text starts with a command's word.
bool command_is_named(const char *text);
// The commands' words, one by one, and then NULL.
const char *command_word(int index);
