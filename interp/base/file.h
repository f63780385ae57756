// Whole files on the host. On failure these return false, and errno says why.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

// Adds the file's bytes. EFBIG means that it is longer than the limit; its start is still added.
bool file_read(Buffer *bytes, const char *path, size_t limit);
bool file_read_descriptor(Buffer *bytes, int file, size_t limit);
// Gives the file new contents, or leaves it as it was. It keeps its links, owner and permissions,
// and is on the disk when this returns.
bool file_replace(const char *path, const char *bytes, size_t length);
// The same without waiting for the disk: safe from the end of the process, but not of the power.
bool file_replace_quickly(const char *path, const char *bytes, size_t length);
bool file_is_folder(const char *path);
