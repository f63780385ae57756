// PRINT, WRITE and WIDTH: items laid out in lines, on the screen, the printer or a file.
#pragma once

#include "runtime/runtime.h"

// Writes to the current statement's channel, on a new line if the text does not fit on this one.
void print_item(Runtime *runtime, const char *text, int length);
