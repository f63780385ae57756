// Tells which of typein's dialects a listing is in, before its lines are repaired.
#pragma once

#include "tools/intake/draft.h"

const Dialect *detect_dialect(Draft *draft);
