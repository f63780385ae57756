// Joins the language core to the PC and its files. The one table of built-ins is put together here.
#pragma once

#include "runtime/runtime.h"

// A runtime with all its devices. Without a console it can only be compiled against.
Runtime *platform_new_runtime(Console *console, const RuntimeOptions *options);
void platform_free_runtime(Runtime *runtime);
