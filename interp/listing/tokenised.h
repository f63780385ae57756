// The files that GW-BASIC's SAVE wrote without ,A: tokenised, and with ,P also enciphered.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

typedef enum { TOKENISED_WHOLE, TOKENISED_CUT_SHORT, TOKENISED_GARBLED } TokenisedState;

bool is_tokenised(const char *bytes, size_t length);
// Adds the program as LIST showed it.
TokenisedState detokenise(const char *bytes, size_t length, Buffer *utf8);
