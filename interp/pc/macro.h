// The scanner of the macro languages, which are the strings of PLAY and DRAW.
//
// Such a string is a row of one-letter commands. Blanks and letter case do not count. A number is
// digits, or `=` and a variable, and `X` runs the string in a variable. Variables are read by name
// as the string runs, so a macro must be run from a request, never from native code.
#pragma once

#include "runtime/runtime.h"

typedef struct Macro Macro;

typedef struct {
    const char *noun;              // for messages: "tune"
    void (*command)(Macro *macro); // reads and performs any one command but X
} MacroLanguage;

struct Macro {
    Runtime *runtime;
    const MacroLanguage *language;
    void *context; // the language's own
    const String *text;
    int at, depth; // both start at 0
};

void macro_run(Macro *macro);

// The next character in upper case, or NUL at the end.
int macro_peek(Macro *macro);
// Takes the next character if it is one of these, and otherwise returns NUL.
int macro_take(Macro *macro, const char *characters);
bool macro_at_number(Macro *macro);
// number = digits | "=" variable. `what` reads like "the tempo".
int macro_number(Macro *macro, int least, int most, const char *what);
// Raises Illegal function call, and names the place.
noreturn void macro_refuse(const Macro *macro, const char *wanted);
