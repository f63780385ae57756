#include "base/diagnostic.h"

#include <string.h>

Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, Position where,
                     const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&diagnostics->texts, format, arguments);
    va_end(arguments);
    LIST_PUSH(diagnostics->list, (Diagnostic){severity, where, message, NULL});
    return &LIST_LAST(diagnostics->list);
}

void diagnostics_add(Diagnostics *diagnostics, const Diagnostic *other) {
    Diagnostic *copy = diagnose(diagnostics, other->severity, other->where, "%s", other->message);
    if (other->hint)
        copy->hint = arena_text(&diagnostics->texts, other->hint, strlen(other->hint));
}

int diagnostics_count_errors(const Diagnostics *diagnostics) {
    int count = 0;
    LIST_EACH (Diagnostic, each, diagnostics->list)
        count += each->severity == SEVERITY_ERROR;
    return count;
}

void diagnostics_free(Diagnostics *diagnostics) {
    LIST_FREE(diagnostics->list);
    arena_free(&diagnostics->texts);
}
