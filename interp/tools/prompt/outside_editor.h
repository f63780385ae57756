// Bare EDIT: the whole program in the user's own editor.
#pragma once

#include "tools/prompt/state.h"

void outside_editor_run(Prompt *prompt);
