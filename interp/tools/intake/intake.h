// The intake: the one way from the bytes of a file or a paste to a listing, and back to text.
//
// A found listing may be tokenised, in any encoding, wrapped by a page, or without its line breaks.
// The bytes are decoded into a draft, and each repair is a pass over its lines. The parser is the
// judge: a line that is valid stays as it is, and a repair must make more lines valid. Every repair
// is reported, and one that could have gone another way gives a warning.
#pragma once

#include "listing/listing.h"

enum { LISTING_SIZE_LIMIT = 16 << 20 };

// Fills an empty listing whose name and codepage are set. Its dialect is forced if set, else found
// here. Repairs are added as brief notes, doubts as warnings (positions refer to the finished
// listing, or NOWHERE). Returns false, with one error, if the bytes are no listing that typein
// runs.
bool intake_listing(Listing *listing, const char *bytes, size_t length, Diagnostics *notes);
// The clean text as UTF-8, IBasic indented. Taking it in again gives the same program.
void intake_show(const Listing *listing, Buffer *utf8);
// Whether the bytes, which may be only the start of a file, are a program in some BASIC, rather
// than output, prose or data.
bool intake_is_listing(const char *bytes, size_t length);
// False for a picture, a PDF, an archive and other binary files.
bool intake_is_text(const char *bytes, size_t length);
// For the comparer: any text file through the same encodings, line ends and typographic repairs, as
// UTF-8 with LF.
void intake_plain_text(const char *bytes, size_t length, Buffer *utf8);
