// The console's source of lines and keys: a script if there is one, or else standard input.
//
// Keys from a terminal or a window are typed: they wait in the PC's keyboard buffer, where traps
// can see them. Keys from a pipe or a script are taken only when the program asks for one.
#pragma once

#include "host/host.h"

InputSource host_input_source(Host *host);
// Reads a line of standard input as it stands, for the prompt.
ConsoleStatus host_input_read_command(Host *host, Buffer *line);
// Whether more piped input is there already, so that reading it would not wait.
bool host_input_is_pending(const Host *host);
