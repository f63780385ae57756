// IBasic typed without numbers. A block runs when it closes; subs and declarations join the
// program.
#pragma once

#include "tools/prompt/state.h"

// Whether a line can only be meant as IBasic.
bool is_plainly_structured(const char *text);
// Whether the program has a sub that is named by the word that a text starts with.
bool blocks_has_sub(Prompt *prompt, const char *text);
// Points out the mistakes in the subs that were kept since this was last called.
void blocks_check_subs(Prompt *prompt);
// Points out what is wrong with an IBasic line on its own, and says whether anything is.
bool blocks_report_line(Prompt *prompt, const Listing *listing, int index);
void blocks_enter(Prompt *prompt, const char *text);
// Gives up an open block. The lines of a sub are kept in the program.
void blocks_abandon(Prompt *prompt);
