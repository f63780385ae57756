// GW-BASIC kept a line as tokens, so it came back in capitals, and its numbers in one form.
#pragma once

#include "listing/listing.h"

// A copy with each line as the original would list it, except that no number changes its value.
Listing gw_as_listed(const Listing *listing);
