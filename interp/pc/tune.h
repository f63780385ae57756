// The language of PLAY's strings.
#pragma once

#include "runtime/runtime.h"

// Takes a string, or NULL, for each of the three voices. See macro.h for who may call it.
void tune_play(Runtime *runtime, const Value *texts);
