// The Ok prompt.
//
// It reads a line and decides what it is: part of a paste, a numbered line to store, a command, or
// a statement to run at once. Most commands are GW-BASIC's own statements, so the workspace
// performs them for every dialect. A program that is not saved always has a copy on disk.
#pragma once

#include "workspace/workspace.h"

// Takes commands until SYSTEM or the end of the input, and returns the exit status.
int prompt_serve(Workspace *workspace, bool runs_first);
