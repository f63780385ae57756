#include "syntax/parse.h"

#include "syntax/ibasic/ibasic.h"
#include "syntax/microsoft/gw.h"
#include "syntax/microsoft/qb.h"

// Parses the lines from one on. A closing statement gives the last jumps somewhere to land.
static int parse_unit(Program *program, int first_line, Keyword closing) {
    int first_statement = program->statements.count;
    if (program->source.dialect->family == FAMILY_GW) {
        gw_parse_lines(program, first_line);
        gw_link(program, first_statement);
    } else if (program->source.dialect->family == FAMILY_QBASIC) {
        qb_parse_lines(program, first_line, NULL);
    } else {
        ibasic_parse_lines(program, first_line, NULL);
    }
    int count = program->statements.count;
    Position where = count > first_statement ? LIST_LAST(program->statements).where : NOWHERE;
    Node *end = node_new(program, NODE_CALL, where);
    end->keyword = closing;
    LIST_PUSH(program->statements, (Statement){where, end, count, IN_MAIN});
    return first_statement;
}

Program parse_listing(const Listing *listing) {
    Program program = {.source = listing_copy(listing), .stored_lines = listing->lines.count};
    parse_unit(&program, 0, HIDDEN_END_PROGRAM);
    return program;
}

int parse_direct(Program *program, const Listing *typed) {
    int first_line = program->source.lines.count;
    LIST_EACH (Line, line, typed->lines)
        listing_append(&program->source, (Line){.text = line->text, .number = NO_NUMBER});
    const Dialect *own = program->source.dialect;
    program->source.dialect = typed->dialect;
    int first_statement = parse_unit(program, first_line, HIDDEN_END_DIRECT);
    program->source.dialect = own;
    return first_statement;
}

static void note_syntax_fault(Node *node, void *context) {
    int *column = context;
    bool is_syntax = node->kind == NODE_FAULT &&
                     (node->error == ERROR_SYNTAX || node->error == ERROR_MISSING_OPERAND);
    if (is_syntax && (*column < 0 || node->where.column < *column))
        *column = node->where.column;
}

LineShape parse_line_shape(const char *text, const Dialect *dialect) {
    LineShape shape = {.fault_column = -1};
    Program program = {.source.dialect = dialect};
    listing_append(&program.source, (Line){.text = (char *)text});
    if (dialect->family == FAMILY_GW)
        gw_parse_lines(&program, 0);
    else if (dialect->family == FAMILY_QBASIC)
        qb_parse_lines(&program, 0, &shape);
    else
        ibasic_parse_lines(&program, 0, &shape);
    LIST_EACH (Statement, statement, program.statements)
        node_walk(statement->actions, note_syntax_fault, &shape.fault_column);
    program_free(&program);
    return shape;
}
