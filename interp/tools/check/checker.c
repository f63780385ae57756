#include "tools/check/checker.h"

#include <string.h>

static Position unfixed(const Checker *checker, Position where) {
    for (int i = where.line < 0 ? 0 : checker->fixes[where.line].count; i-- > 0;) {
        const Edit *fix = &checker->fixes[where.line].items[i];
        int added = (int)strlen(fix->text);
        if (where.column >= fix->column + added)
            where.column += fix->length - added;
        else if (where.column > fix->column)
            where.column = fix->column;
    }
    return where;
}

Diagnostic *checker_report(Checker *checker, Severity severity, Position where, const char *format,
                           ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&checker->texts, format, arguments);
    va_end(arguments);
    return diagnose(checker->found, severity, unfixed(checker, where), "%s", message);
}

void checker_hint(Checker *checker, Diagnostic *diagnostic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostic->hint = arena_vformat(&checker->found->texts, format, arguments);
    va_end(arguments);
}

void checker_lex(Checker *checker, int line) {
    const char *text = line_text(checker, line);
    int body = 0;
    if (dialect_of(checker)->numbered_lines)
        line_number_of(text, &body);
    lex_line(&checker->tokens, text, body, checker->listing.dialect->family);
}

// The program's last statement is the closing one, which has no text.
int statement_at(const Program *program, Position where) {
    int high = program->statements.count - 2;
    int low = high > 0 && program->statements.items[0].where.line < 0; // QBasic's prologue
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (compare_positions(program->statements.items[middle].where, where) <= 0)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

int statement_end(const Program *program, int statement) {
    const Statement *own = &program->statements.items[statement];
    if (own->where.line < 0)
        return 0;
    bool has_next = statement + 2 < program->statements.count &&
                    own[1].where.line == own->where.line && own[1].where.column > own->where.column;
    return has_next ? own[1].where.column
                    : (int)strlen(program->source.lines.items[own->where.line].text);
}

const Statement *checker_statement(const Checker *checker, Position where) {
    return &checker->program.statements.items[statement_at(&checker->program, where)];
}
