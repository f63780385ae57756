#include "runtime/builtins.h"

#include <string.h>

static const Builtin *find_in_family(const Runtime *runtime, Keyword keyword, Family family) {
    for (const Builtin *const *rows = runtime->platform->builtins; *rows; rows++)
        for (const Builtin *row = *rows; row->keyword; row++)
            if (row->keyword == keyword && row->family & family)
                return row;
    return NULL;
}

const Builtin *builtin_find(const Runtime *runtime, Keyword keyword, const Dialect *dialect) {
    const Builtin *own = find_in_family(runtime, keyword, dialect->family);
    return own || !dialect->inherits ? own : find_in_family(runtime, keyword, dialect->inherits);
}

const Builtin *builtin_next_overload(const Builtin *row, const Dialect *dialect) {
    for (const Builtin *next = row + 1; next->keyword == row->keyword; next++)
        if (next->family & (dialect->family | dialect->inherits))
            return next;
    return NULL;
}

Signature signature_of(const Builtin *row) {
    Signature signature = {.result = *row->signature == ':' ? '\0' : *row->signature};
    for (const char *letter = strchr(row->signature, ':') + 1; *letter; letter++) {
        if (*letter == '?') {
            signature.optional[signature.most - 1] = true;
            continue;
        }
        signature.letters[signature.most++] = *letter;
        if (letter[1] != '?')
            signature.least = signature.most;
    }
    return signature;
}
