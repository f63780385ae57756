#include "base/diagnostic.h"

#include <stdlib.h>
#include <string.h>

Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, Position where,
                     const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&diagnostics->texts, format, arguments);
    va_end(arguments);
    LIST_PUSH(diagnostics->list, (Diagnostic){severity, where, .message = message});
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

int compare_positions(Position first, Position second) {
    return first.line != second.line ? first.line - second.line : first.column - second.column;
}

// An error comes before a warning at the same place, and then one with a hint before one without.
static int in_text_order(const void *left, const void *right) {
    const Diagnostic *first = left, *second = right;
    int order = compare_positions(first->where, second->where);
    order = order ? order : (int)second->severity - (int)first->severity;
    order = order ? order : !first->hint - !second->hint;
    return order ? order : strcmp(first->message, second->message);
}

void diagnostics_sort(Diagnostics *diagnostics, int first) {
    if (diagnostics->list.count > first)
        qsort(diagnostics->list.items + first, diagnostics->list.count - first, sizeof(Diagnostic),
              in_text_order);
}
