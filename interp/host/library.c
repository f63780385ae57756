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

Isolation library_isolate(void) {
    Isolation isolation = {.errors = dup(STDERR_FILENO)};
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &isolation.signals);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    return isolation;
}

void library_rejoin(const Isolation *isolation) {
    dup2(isolation->errors, STDERR_FILENO);
    close(isolation->errors);
    sigprocmask(SIG_SETMASK, &isolation->signals, NULL);
}
