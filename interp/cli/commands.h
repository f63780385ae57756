// The commands of the command line.
//
// main.c has the options read, picks a command by the first word, and checks that the options go
// with it. Each command gets the words that follow its name, and returns the exit status.
#pragma once

#include "cli/options.h"

typedef int Command(const Options *options, int count, char **words);

Command command_run, command_list, command_check, command_compare, command_programs, command_prompt;

// Opens the display that the options ask for. Returns false after saying what is missing.
bool prepare_run(const Options *options, Workspace *workspace);
// Closes the program's files and writes what the options ask for. Returns the final status.
int finish_run(const Options *options, Workspace *workspace, int status);
