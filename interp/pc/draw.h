// DRAW's macro language.
#pragma once

#include "runtime/runtime.h"

// It reads variables by name, so it must be run from a request.
void draw_run(Runtime *runtime, const String *commands);
