// What comes along when a listing is copied from a page or a terminal.
#pragma once

#include "tools/intake/draft.h"

void surroundings_remove(Draft *draft);
// These need the dialect.
void surroundings_remove_escapes(Draft *draft);
void surroundings_remove_run(Draft *draft);
// For a listing without numbers, whose vocabulary is learnt.
void surroundings_comment_out_title(Draft *draft);
