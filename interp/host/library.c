#include "host/library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#ifdef __APPLE__
#define FILE_NAME "lib%s.%d.dylib"
#else
#define FILE_NAME "lib%s.so.%d"
#endif

bool library_load(const char *library, int version, const char *names, void *pointers) {
    char file[64];
    snprintf(file, sizeof file, FILE_NAME, library, version);
    void *handle = dlopen(file, RTLD_NOW), *found = handle;
    for (char *next = pointers; found && *names; names += strlen(names) + 1, next += sizeof found) {
        found = dlsym(handle, names);
        memcpy(next, (const void *)&found, sizeof found);
    }
    return found;
}
