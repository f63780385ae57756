// Listings on disk.
#pragma once

#include "listing/listing.h"

// As file_read, but "-" is standard input.
bool read_named_file(Buffer *bytes, const char *path, size_t limit);
// Says "cannot ATTEMPT PATH: CAUSE" on standard error, and returns false.
bool complain_of_file(const char *attempt, const char *path, const char *cause);

// Reads a file into an empty listing whose code page is set. Its dialect is found unless it is set
// too. Repairs and refusals are reported on standard error. On failure errno says why, or is 0 if
// that has been reported.
bool load_listing(Listing *listing, const char *path);
bool load_bundled(Listing *listing, const char *name);
// For a command: a file, or if there is none a bundled program. Any failure is reported.
bool load_listing_or_complain(Listing *listing, const char *path);
