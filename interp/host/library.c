#include "host/library.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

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

int library_silence(void) {
    int errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    return errors;
}

void library_unsilence(int errors) {
    dup2(errors, STDERR_FILENO);
    close(errors);
}
