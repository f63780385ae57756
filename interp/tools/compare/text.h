// UTF-8 text with LF, and places in it. A place counts bytes from the start.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/list.h"

typedef struct {
    const char *bytes;
    int length;
} Text;

typedef struct {
    int start, end;
} Span;

typedef LIST(Span) Spans;

static inline Text text_of(const Buffer *buffer) {
    return (Text){buffer_string(buffer), (int)buffer->length};
}

static inline Text text_part(Text text, int start, int end) {
    return (Text){text.bytes + start, end - start};
}

// Outside the text this is 0, which counts as a blank.
static inline int text_byte(Text text, int at) {
    return at >= 0 && at < text.length ? (unsigned char)text.bytes[at] : 0;
}

// Line ends and other control codes are blanks too.
static inline bool text_is_blank(Text text, int at) {
    return text_byte(text, at) <= ' ';
}

// The byte as it is in lower case, for the letters of ASCII and Latin-1.
int text_lower_byte(Text text, int at);

// The first place from here on that is no blank, or the end.
int text_skip_blanks(Text text, int at);
// The place after the last byte before here that is no blank, or the start.
int text_trim_end(Text text, int at);
// A word is what lies between blanks.
int text_word_start(Text text, int at);
int text_word_end(Text text, int at);
int text_next_word(Text text, int at);
// The end is where the LF stands.
int text_line_start(Text text, int at);
int text_line_end(Text text, int at);

int text_count(Text text, char byte);
int text_count_characters(Text text);
bool text_equals(Text a, Text b);
