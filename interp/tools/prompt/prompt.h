// The Ok prompt.
#pragma once

#include "workspace/workspace.h"

// Takes commands until SYSTEM or the end of the input, and returns the exit status.
int prompt_serve(Workspace *workspace, bool runs_first);
