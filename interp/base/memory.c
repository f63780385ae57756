#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *block) {
    if (block)
        return block;
    char held[BUFSIZ]; // until the salvage is done, which may paint the terminal
    setvbuf(stderr, held, _IOFBF, sizeof held);
    fputs("typein: Out of memory: the system has no more to give\n", stderr);
    exit(1);
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *reallocate(void *block, size_t size) {
    return checked(realloc(block, size ? size : 1));
}

char *copy_text(const char *text, size_t length) {
    char *copy = allocate(length + 1, 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *copy_string(const char *text) {
    return copy_text(text, strlen(text));
}

int compare_strings(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

struct Salvage {
    void (*perform)(void *context); // NULL once it is cancelled
    void *context;
};

static void perform_salvage(int status, void *arranged) {
    (void)status;
    Salvage *salvage = arranged;
    if (salvage->perform)
        salvage->perform(salvage->context);
    free(salvage);
}

Salvage *salvage_arrange(void (*perform)(void *context), void *context) {
    Salvage *salvage = allocate(1, sizeof *salvage);
    *salvage = (Salvage){perform, context};
    on_exit(perform_salvage, salvage);
    return salvage;
}

void salvage_cancel(Salvage *salvage) {
    salvage->perform = NULL;
}
