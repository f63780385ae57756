// A typed line: it is stored, or it is run.
#pragma once

#include "tools/prompt/state.h"

// Does what a typed line asks.
void entry_enter(Prompt *prompt, const char *text);
// Adds one line in the code page, after the repairs that a file would get.
void entry_take_line(const char *text, Listing *into);
// Points out what is wrong with a line of the program on its own, and says whether anything is.
bool entry_report_line(Prompt *prompt, int number);
// Each runs something, and tells how that ended.
void entry_run_program(Prompt *prompt);
void entry_run_direct(Prompt *prompt, const Listing *typed);
// A line of GW-BASIC, which in IBasic is a command.
void entry_run_statement(Prompt *prompt, const char *text);
