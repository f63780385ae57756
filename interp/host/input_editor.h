// A small line editor for INPUT, on a terminal or in a window. It draws on the PC's screen, as
// readline could not: after each key it puts the page back as it was, and writes the line again.
#pragma once

#include "host/host.h"

// Lets the user edit a line, in the code page, and leaves no trace of it on the screen.
ConsoleStatus input_editor_read(Host *host, Buffer *line);
