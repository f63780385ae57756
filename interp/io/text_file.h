// Sequential files between the PC's bytes and today's text.
//
// A file that GW-BASIC wrote is in code page 437, ends its lines with CR LF, and ends with Ctrl-Z.
// One that a modern editor saved has no Ctrl-Z, may end any line with LF alone, and is Unicode. So
// the Ctrl-Z tells them apart. Text that code page 437 cannot hold is stored as UTF-8 after a
// byte-order mark, which tells the next run what it is.
#pragma once

#include "listing/encoding.h"

enum { END_MARK = 0x1a }; // Ctrl-Z

typedef struct {
    bool lf_ends_line; // otherwise LF continues a line, as in GW-BASIC
    bool is_unicode;   // and not all ASCII
    bool is_utf16;
    bool has_mark; // a byte-order mark
} TextForm;

// Finds a file's form. If that is Unicode, adds its text as UTF-8.
TextForm text_file_examine(const Buffer *bytes, Buffer *utf8);
// Adds UTF-8 as bytes of the code page. Returns false, and takes no byte, if they do not suffice.
bool text_file_decode(Codepage *page, const Buffer *utf8, Buffer *bytes);
// Adds bytes of the code page as UTF-8. Control codes stay as they are.
void text_file_encode(const Codepage *page, const char *bytes, size_t length, Buffer *utf8);
// Whether no control code among the bytes shows them to be something else, such as packed numbers.
bool text_file_is_text(const char *bytes, size_t length);
