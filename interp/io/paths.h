// DOS file names to paths on the host. Whatever a name says, its path lies within the root folder.
// The paths returned belong to the devices, and are good until the next call.
#pragma once

#include "runtime/runtime.h"

// The length of the name without its extension.
size_t dos_name_stem(const char *name);

#define PRINTER_FILE "printer.txt"

// What a name is wanted for. A long name may find the file that DOS cut it to, but only to be read.
typedef enum {
    PATH_READ,          // the file must exist
    PATH_READ_IF_THERE, // it need not
    PATH_CHANGE,        // to rename or delete a file, which must exist
    PATH_WRITE,         // it need not
} PathUse;

// The extension, such as ".BAS", is added to a name without a point. It may be NULL.
const char *path_resolve(Runtime *runtime, const String *dos_name, const char *default_extension,
                         PathUse use);
// Puts the names that fit a name with wildcards into devices->matches, in order, and returns
// their folder. For PATH_READ, a name such as DIR\ or .. fits all that is there.
const char *path_match(Runtime *runtime, const String *dos_pattern, PathUse use);
// Makes this the folder in which names start.
void path_enter(Runtime *runtime, const String *dos_name);
const char *path_current_folder(Runtime *runtime);
// The file that --printer names, or else PRINTER_FILE in the root folder.
const char *path_of_printer(Runtime *runtime);
// Adds a path as the program would write it: in its code page, and from the root on.
void path_show(Runtime *runtime, const char *path, Buffer *shown);

// Raises File already open.
void path_require_closed(Runtime *runtime, const char *path);
// Raises the BASIC error that comes nearest to an errno.
noreturn void raise_system_error(Runtime *runtime, int errno_value, const char *path);
