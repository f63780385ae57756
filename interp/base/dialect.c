#include "base/dialect.h"

#include <strings.h>

#include "base/memory.h"

#define MICROSOFT                                                                          \
    .family = FAMILY_GW, .microsoft_numbers = true, .errors_wait = true, .true_value = -1, \
    .string_limit = 255

const Dialect dialect_gw = {.name = "gw", .pairing = PAIR_BY_TEXT, MICROSOFT};
const Dialect dialect_lenient = {.name = "gw", .pairing = PAIR_LENIENTLY, MICROSOFT};
const Dialect dialect_8k = {
    .name = "8k", .pairing = PAIR_AT_RUN_TIME, .glued_keywords = true, MICROSOFT};
const Dialect dialect_ibasic = {.name = "ibasic",
                                .family = FAMILY_IBASIC,
                                .pairing = PAIR_AS_BLOCKS,
                                .true_value = 1,
                                .string_limit = 1 << 30};

const Dialect *dialect_named(const char *name) {
    const Dialect *const choices[] = {&dialect_gw, &dialect_8k, &dialect_ibasic};
    for (int i = 0; i < COUNT_OF(choices); i++)
        if (!strcasecmp(name, choices[i]->name))
            return choices[i];
    return NULL;
}
