// Walks an expression, from left to right.
#include "compile/compiler.h"

// An error inside a DEF FN belongs to the line that called it.
void point_at(Compiler *compiler, const Node *node) {
    if (!compiler->expansion)
        compiler->where = node->where;
}

Operand compile_as(Compiler *compiler, const Node *node, Type type) {
    return convert(compiler, compile_expression(compiler, node, type), type);
}

Operand compile_in_list(Compiler *compiler, const Node *node, Type wanted) {
    Operand value = compile_expression(compiler, node, wanted);
    return any_calls_sub(compiler, node->next) ? hold(compiler, value) : value;
}

void compile_pair(Compiler *compiler, const Node *operation, Operand *left, Operand *right) {
    *left = compile_in_list(compiler, operation->child, TYPE_NONE);
    *right = compile_expression(compiler, operation->child->next, TYPE_NONE);
    point_at(compiler, operation);
}

// A double cannot hold every INT64, so a quotient that is to lose its fraction does without one.
static bool is_wide_quotient(const Node *node, Operand left, Operand right, Type wanted) {
    return node->operation == OPERATOR_DIVIDE && is_integer(wanted) && is_integer(left.type) &&
           is_integer(right.type) && common_type(left, right) == TYPE_INT64;
}

static Operand compile_operator(Compiler *compiler, const Node *node, Type wanted) {
    if (!node->child->next)
        return unary(compiler, node->operation,
                     compile_expression(compiler, node->child, TYPE_NONE));
    Operand left, right;
    compile_pair(compiler, node, &left, &right);
    if (is_wide_quotient(node, left, right, wanted))
        return arithmetic(compiler, OPERATOR_QUOTIENT, left, right);
    return (is_comparison(node->operation) ? comparison : arithmetic)(compiler, node->operation,
                                                                      left, right);
}

Operand compile_call(Compiler *compiler, const Node *call, Type wanted, bool is_statement) {
    if (find_sub(compiler, call) != NOT_FOUND)
        return compile_sub_call(compiler, call, is_statement);
    return compile_builtin(compiler, call, wanted, is_statement);
}

// Where keywords are not reserved, a bare name that is no variable can be a call.
static bool names_call(Compiler *compiler, const Node *node) {
    if (!compiler->dialect->has_subs || node->kind == NODE_ELEMENT ||
        find_symbol(compiler, node->name))
        return false;
    const Builtin *row = node->keyword ? find_builtin(compiler, node->keyword) : NULL;
    return find_sub(compiler, node) != NOT_FOUND ||
           (row && row->signature[1] == ':' && !row->signature[2]);
}

static Operand compile_line(Compiler *compiler, const Node *line) {
    int statement =
        line->target == NO_TARGET && !line->whole ? NO_TARGET : line_label(compiler, line);
    Operand index = whole_constant(compiler, TYPE_INTEGER, statement);
    index.low = index.high = 0; // it is no BASIC integer, and must not be held to 16 bits
    return index;
}

Operand compile_expression(Compiler *compiler, const Node *node, Type wanted) {
    point_at(compiler, node);
    switch (node->kind) {
    case NODE_NUMBER:
        return is_float(node->type) ? real_constant(compiler, node->type, node->real)
                                    : whole_constant(compiler, node->type, node->whole);
    case NODE_STRING: return string_constant(compiler, node->name);
    case NODE_VARIABLE:
    case NODE_ELEMENT:
        return names_call(compiler, node) ? compile_call(compiler, node, wanted, false)
                                          : load_place(compiler, node);
    case NODE_CALL: return compile_call(compiler, node, wanted, false);
    case NODE_FN: return compile_function_call(compiler, node);
    case NODE_OPERATOR: return compile_operator(compiler, node, wanted);
    case NODE_TYPE_OF:
        return whole_constant(compiler, TYPE_INTEGER, type_of_place(compiler, node->child));
    case NODE_LINE: return compile_line(compiler, node);
    case NODE_OMITTED:
        return mistake(compiler, ERROR_MISSING_OPERAND, "this argument cannot be left out");
    default:
        EACH_CHILD (first, node)
            compile_expression(compiler, first, TYPE_NONE);
        point_at(compiler, node);
        emit(compiler, OP_RAISE,
             fault_index(compiler,
                         (CodeFault){node->error, node->name, compiler->where, node->fault}));
        return NO_OPERAND;
    }
}
