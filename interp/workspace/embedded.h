// The files that are built into the binary: the bundled programs, their output, and the manual.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path;  // within the project, such as programs/wave.bas
    const char *bytes; // followed by a NUL
    size_t length;
} EmbeddedFile;

// The Makefile writes this table. It ends with an empty row.
extern const EmbeddedFile embedded_files[];

// The file programs/NAME.EXTENSION, whatever the name's letter case, or NULL.
const EmbeddedFile *bundled_file(const char *name, const char *extension);
// The length of the name that follows "programs/" in its path, or 0 if it is no bundled program.
int bundled_name_length(const EmbeddedFile *file);
const char *bundled_name(const EmbeddedFile *file);
