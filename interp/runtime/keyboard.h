// What the console's answers mean for a run.
#pragma once

#include "console/console.h"
#include "runtime/runtime.h"

// Halts the run for any status but CONSOLE_OK.
void runtime_obey(Runtime *runtime, ConsoleStatus status);
