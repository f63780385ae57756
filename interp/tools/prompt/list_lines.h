// The program as LIST and EDIT show it.
#pragma once

#include "tools/prompt/state.h"

// Adds some of the program's lines, as they would be typed.
void list_lines(const Prompt *prompt, int first_index, int count, bool coloured, Buffer *shown);
