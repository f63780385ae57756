#include "base/diagnostic.h"

Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, Position where,
                     const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&diagnostics->texts, format, arguments);
    va_end(arguments);
    LIST_PUSH(diagnostics->list, (Diagnostic){severity, where, message, NULL});
    return &LIST_LAST(diagnostics->list);
}

void diagnostics_free(Diagnostics *diagnostics) {
    LIST_FREE(diagnostics->list);
    arena_free(&diagnostics->texts);
}
