// What Tab can make of a word: a keyword, a name in use, or a bundled program.
#pragma once

#include "host/line_editor.h"

Completer complete_word;
