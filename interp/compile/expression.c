#include "compile/expression.h"

#include <math.h>

#include "compile/call.h"
#include "compile/convert.h"
#include "compile/def_fn.h"
#include "compile/emit.h"
#include "compile/operand.h"
#include "compile/place.h"
#include "compile/scope.h"
#include "compile/statement.h"
#include "compile/sub.h"

// The operators, apart from comparisons: which type each works in, and its opcode.

// A single holds every whole number below this exactly.
#define EXACT_SINGLES 0x1p24

static Type common_type(Operand left, Operand right) {
    Type type = MAX(left.type, right.type);
    return MAX(type, TYPE_INTEGER);
}

static Operand in_type(Compiler *compiler, Opcode op, Type type, Operand left, Operand right) {
    left = convert(compiler, left, type);
    right = convert(compiler, right, type);
    Operand result =
        emit_value(compiler, op, type == TYPE_UINT ? TYPE_INT64 : type, left.slot, right.slot);
    return convert(compiler, result, type);
}

static bool is_exact_single(Operand value) {
    return value.type == TYPE_SINGLE || value.type == TYPE_INTEGER;
}

static Operand in_wide_float(Compiler *compiler, Opcode op, Operand left, Operand right) {
    Operand result = in_type(compiler, op, TYPE_DOUBLE, left, right);
    result.is_single = convert_fits_single(compiler, left) && convert_fits_single(compiler, right);
    result.is_ratio = op == OP_DIV_D && common_type(left, right) == TYPE_INTEGER;
    result.has_single_operands =
        op != OP_POWER_D && is_exact_single(left) && is_exact_single(right);
    return result;
}

static void range_of(Operator operation, Operand left, Operand right, int64_t *low, int64_t *high) {
    *low = INT64_MAX;
    *high = INT64_MIN;
    for (int corner = 0; corner < 4; corner++) {
        int64_t x = corner & 1 ? left.low : left.high, y = corner & 2 ? right.low : right.high;
        int64_t value = operation == OPERATOR_ADD        ? x + y
                        : operation == OPERATOR_SUBTRACT ? x - y
                                                         : x * y;
        *low = value < *low ? value : *low;
        *high = value > *high ? value : *high;
    }
}

// GW-BASIC redoes an integer operation in single precision when it overflows. Working in 32 bits
// gives the same number, so long as a single would hold it exactly. Beyond that, I_TO_F rounds it
// as the product would have been rounded.
static Operand widening(Compiler *compiler, Operator operation, Opcode op, Operand left,
                        Operand right) {
    int64_t low, high;
    range_of(operation, left, right, &low, &high);
    double reach = fmax(-(double)low, (double)high);
    if (reach > INT32_MAX)
        return in_type(compiler, opcode_for_type(op, TYPE_SINGLE), TYPE_SINGLE, left, right);
    Operand result = low == high && compiler->options.optimize
                         ? operand_whole(compiler, TYPE_INTEGER, low)
                         : emit_value(compiler, op, TYPE_INTEGER, left.slot, right.slot);
    result.low = low;
    result.high = high;
    if (compiler->dialect->checked_integers)
        return convert(compiler, result, TYPE_INTEGER);
    return reach < EXACT_SINGLES ? result : convert(compiler, result, TYPE_SINGLE);
}

static Operand sum_or_product(Compiler *compiler, Operator operation, Operand left, Operand right) {
    Opcode op = operation == OPERATOR_ADD        ? OP_ADD_I
                : operation == OPERATOR_SUBTRACT ? OP_SUB_I
                                                 : OP_MUL_I;
    Type type = common_type(left, right);
    if (type == TYPE_INTEGER && compiler->dialect->short_integers)
        return widening(compiler, operation, op, left, right);
    if (is_float(type) && compiler->dialect->wide_singles)
        return in_wide_float(compiler, opcode_for_type(op, TYPE_DOUBLE), left, right);
    Operand result = in_type(compiler, opcode_for_type(op, type), type, left, right);
    return compiler->dialect->checked_integers ? convert_narrow(compiler, result) : result;
}

static Operand divide(Compiler *compiler, Operand left, Operand right) {
    if (compiler->dialect->wide_singles)
        return in_wide_float(compiler, OP_DIV_D, left, right);
    Type type = common_type(left, right);
    bool is_ratio = type == TYPE_INTEGER && compiler->dialect->usual_float == TYPE_DOUBLE;
    if (!is_float(type))
        type = compiler->dialect->usual_float;
    Operand result =
        in_type(compiler, type == TYPE_SINGLE ? OP_DIV_F : OP_DIV_D, type, left, right);
    result.is_ratio = is_ratio;
    return result;
}

// \, MOD, AND, OR and XOR make integers of their operands.
static Operand integer_operation(Compiler *compiler, Operator operation, Operand left,
                                 Operand right) {
    static const Opcode opcodes[] = {[OPERATOR_QUOTIENT] = OP_QUOTIENT_I,
                                     [OPERATOR_REMAINDER] = OP_REMAINDER_I,
                                     [OPERATOR_AND] = OP_AND_I,
                                     [OPERATOR_OR] = OP_OR_I,
                                     [OPERATOR_XOR] = OP_XOR_I};
    Type type = common_type(left, right);
    bool is_checked = compiler->dialect->checked_integers;
    if (compiler->dialect->short_integers && !is_checked)
        type = TYPE_INTEGER;
    else if (is_float(type))
        type = TYPE_INT64;
    if (type == TYPE_UINT64 && operation == OPERATOR_REMAINDER)
        return call_builtin(compiler, HIDDEN_UNSIGNED_REMAINDER, 2, (Operand[]){left, right});
    Operand result =
        in_type(compiler, opcode_for_type(opcodes[operation], type), type, left, right);
    if (operation != OPERATOR_QUOTIENT || right.low >= 0)
        return result;
    result.high = -INT16_MIN;
    return !is_checked            ? result
           : type == TYPE_INTEGER ? convert(compiler, result, type)
                                  : convert_narrow(compiler, result);
}

static Operand power(Compiler *compiler, Operand base, Operand exponent) {
    Type type = compiler->dialect->usual_float;
    bool squares = compiler->options.optimize && exponent.type == TYPE_INTEGER &&
                   operand_is_constant(compiler, exponent) &&
                   operand_value(compiler, exponent) == 2;
    if (compiler->dialect->wide_singles)
        return in_wide_float(compiler, squares ? OP_MUL_D : OP_POWER_D, base,
                             squares ? base : exponent);
    if (squares) {
        base = convert(compiler, base, type);
        return sum_or_product(compiler, OPERATOR_MULTIPLY, base, base);
    }
    return in_type(compiler, type == TYPE_SINGLE ? OP_POWER_F : OP_POWER_D, type, base, exponent);
}

void expression_append(Compiler *compiler, int string, Operand tail) {
    tail = convert_to_character(compiler, tail);
    if (tail.type != TYPE_CHARACTER)
        tail = convert(compiler, tail, TYPE_STRING);
    if (tail.type)
        emit(compiler, tail.type == TYPE_CHARACTER ? OP_APPEND_CHAR : OP_APPEND_S, string,
             tail.slot);
}

static Operand join(Compiler *compiler, Operand left, Operand right) {
    Operand result = left;
    if (!left.is_scratch) {
        result = operand_temporary(compiler, TYPE_STRING);
        place_store(compiler, result, left);
    }
    expression_append(compiler, result.slot, right);
    result.is_scratch = true;
    return result;
}

Operand expression_binary(Compiler *compiler, Operator operation, Operand left, Operand right) {
    if (!left.type || !right.type)
        return NO_OPERAND;
    if (is_text(left.type) || is_text(right.type)) {
        if (operation != OPERATOR_ADD)
            return emit_mistake(compiler, ERROR_TYPE_MISMATCH,
                                "this operator takes numbers, not strings");
        if (!can_be_text(left.type) || !can_be_text(right.type))
            return emit_mistake(compiler, ERROR_TYPE_MISMATCH,
                                "a string and a number cannot be added");
        return join(compiler, left, right);
    }
    switch (operation) {
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT:
    case OPERATOR_MULTIPLY: return sum_or_product(compiler, operation, left, right);
    case OPERATOR_DIVIDE: return divide(compiler, left, right);
    case OPERATOR_POWER: return power(compiler, left, right);
    default: return integer_operation(compiler, operation, left, right);
    }
}

static void note_bytes(Node *node, void *found) {
    *(bool *)found |=
        node->kind == NODE_CALL && (node->keyword == KEYWORD_MKS || node->keyword == KEYWORD_MKD);
}

// Only a float's bytes tell -0 from 0. A program that never sees them can negate by subtracting,
// which keeps whole numbers fit for integer registers.
static bool shows_sign_of_zero(Compiler *compiler) {
    for (; compiler->scanned < compiler->program->statements.count; compiler->scanned++)
        node_walk(compiler->program->statements.items[compiler->scanned].actions, note_bytes,
                  &compiler->shows_bytes);
    return compiler->shows_bytes;
}

static Operand expression_unary(Compiler *compiler, Operator operation, Operand value) {
    if (operation == OPERATOR_COMPLEMENT)
        return expression_binary(compiler, OPERATOR_XOR, value,
                                 operand_whole(compiler, TYPE_INTEGER, -1));
    if (is_text(value.type) && compiler->dialect->negates_strings)
        return value;
    if (operand_is_constant(compiler, value) && is_float(value.type))
        return operand_real(compiler, value.type, -operand_exact(compiler, value));
    if (operand_is_constant(compiler, value) &&
        (value.type == TYPE_INTEGER ||
         (value.type == TYPE_INT64 && compiler->dialect->checked_integers)) &&
        operand_value(compiler, value) > 0)
        return operand_whole(compiler, value.type, -(int64_t)operand_value(compiler, value));
    if (is_float(value.type) && !value.is_single && shows_sign_of_zero(compiler))
        return call_builtin(compiler, HIDDEN_NEGATE, 1, &value);
    return expression_binary(compiler, OPERATOR_SUBTRACT, operand_whole(compiler, TYPE_INTEGER, 0),
                             value);
}

// Comparisons, as values and as jumps.

// Two operands of one kind, in a relation that has an opcode.
typedef struct {
    Relation relation;
    Operand left, right;
} Test;

static Test opposite(Test test) {
    static const Relation opposites[] = {RELATION_NE, RELATION_EQ, RELATION_LE, RELATION_LT};
    return (Test){opposites[test.relation], test.right, test.left};
}

static void match_texts(Compiler *compiler, Test *test, bool strings_can_stay) {
    Operand left = convert_to_character(compiler, test->left),
            right = convert_to_character(compiler, test->right);
    if (left.type == TYPE_CHARACTER && right.type == TYPE_CHARACTER) {
        *test = (Test){test->relation, left, right};
        return;
    }
    test->left = convert(compiler, test->left, TYPE_STRING);
    test->right = convert(compiler, test->right, TYPE_STRING);
    if (strings_can_stay && test->relation <= RELATION_NE)
        return;
    test->left = emit_value(compiler, OP_ORDER_S, TYPE_INTEGER, test->left.slot, test->right.slot);
    test->right = operand_whole(compiler, TYPE_INTEGER, 0);
}

// With its top bit flipped, an unsigned number compares as a signed one.
static Operand match_number(Compiler *compiler, Operand value, Type type) {
    if (value.type != type)
        value = convert(compiler, value, type == TYPE_UINT ? TYPE_INT64 : type);
    return type == TYPE_UINT64 ? emit_value(compiler, OP_XOR_L, TYPE_INT64, value.slot,
                                            operand_whole(compiler, TYPE_INT64, INT64_MIN).slot)
                               : value;
}

// After a mistake the left operand has no type.
static Test prepare(Compiler *compiler, Operator operation, Operand left, Operand right,
                    bool for_jump) {
    static const Relation relations[] = {
        [OPERATOR_EQUAL] = RELATION_EQ,    [OPERATOR_UNEQUAL] = RELATION_NE,
        [OPERATOR_LESS] = RELATION_LT,     [OPERATOR_GREATER] = RELATION_LT,
        [OPERATOR_NOT_LESS] = RELATION_LE, [OPERATOR_NOT_GREATER] = RELATION_LE};
    bool swaps = operation == OPERATOR_GREATER || operation == OPERATOR_NOT_LESS;
    Test test = {relations[operation], swaps ? right : left, swaps ? left : right};
    if (!left.type || !right.type) {
        test.left = NO_OPERAND;
    } else if (!is_text(left.type) && !is_text(right.type)) {
        Type type = common_type(left, right);
        if (type == TYPE_SINGLE && compiler->dialect->wide_singles &&
            MIN(left.type, right.type) == TYPE_INT64)
            type = TYPE_DOUBLE;
        test.left = match_number(compiler, test.left, type);
        test.right = match_number(compiler, test.right, type);
    } else if (can_be_text(left.type) && can_be_text(right.type)) {
        match_texts(compiler, &test, for_jump);
    } else {
        test.left = emit_mistake(compiler, ERROR_TYPE_MISMATCH,
                                 "a string cannot be compared with a number");
    }
    return test;
}

static Operand compare(Compiler *compiler, Operator operation, Operand left, Operand right) {
    Test test = prepare(compiler, operation, left, right, false);
    if (!test.left.type)
        return NO_OPERAND;
    Operand result = operand_temporary(compiler, TYPE_INTEGER);
    emit(compiler, opcode_for_type(OP_COMPARE_I, test.left.type), result.slot, test.left.slot,
         test.right.slot, test.relation);
    result.low = -1;
    result.high = 0;
    return compiler->dialect->true_value < 0 ? result
                                             : expression_unary(compiler, OPERATOR_NEGATE, result);
}

static void jump_if(Compiler *compiler, Test test, int label) {
    static const Opcode opcodes[] = {OP_IF_EQ_I, OP_IF_NE_I, OP_IF_LT_I, OP_IF_LE_I};
    if (!test.left.type || !test.right.type)
        return;
    Opcode op = test.left.type == TYPE_STRING
                    ? OP_IF_EQ_S + test.relation
                    : opcode_for_type(opcodes[test.relation], test.left.type);
    emit(compiler, op, test.left.slot, test.right.slot, label);
}

void expression_jump_if(Compiler *compiler, Operator operation, Operand left, Operand right,
                        int label) {
    jump_if(compiler, prepare(compiler, operation, left, right, true), label);
}

// Comparisons joined by AND, OR and NOT can become a chain of jumps.
static bool is_logic(const Node *node) {
    if (node->kind != NODE_OPERATOR)
        return false;
    if (node->operation == OPERATOR_AND || node->operation == OPERATOR_OR)
        return is_logic(node->child) && is_logic(node->child->next);
    return is_comparison(node->operation) ||
           (node->operation == OPERATOR_COMPLEMENT && is_logic(node->child));
}

typedef struct {
    LIST(Test) tests;
    int next;
} Chain;

static void expression_pair(Compiler *compiler, const Node *operation, Operand *left,
                            Operand *right);

// BASIC has no short cuts: every operand is worked out first, since any of them may fail.
static void prepare_chain(Compiler *compiler, const Node *node, Chain *chain) {
    if (!is_comparison(node->operation)) {
        EACH_CHILD (child, node)
            prepare_chain(compiler, child, chain);
        return;
    }
    Operand left, right;
    expression_pair(compiler, node, &left, &right);
    LIST_PUSH(chain->tests, prepare(compiler, node->operation, left, right, true));
}

static void jump_along_chain(Compiler *compiler, const Node *node, Chain *chain, bool when,
                             int label) {
    if (is_comparison(node->operation)) {
        Test test =
            chain->tests.items[chain->next++]; // NOLINT(clang-analyzer-core.NullDereference)
        jump_if(compiler, when ? test : opposite(test), label);
    } else if (node->operation == OPERATOR_COMPLEMENT) {
        jump_along_chain(compiler, node->child, chain, !when, label);
    } else {
        bool decisive = node->operation == OPERATOR_OR;
        int past = emit_new_label(compiler);
        jump_along_chain(compiler, node->child, chain, decisive, when == decisive ? label : past);
        jump_along_chain(compiler, node->child->next, chain, when, label);
        emit_label(compiler, past);
    }
}

void expression_branch(Compiler *compiler, const Node *condition, bool when, int label) {
    if (compiler->options.optimize && is_logic(condition) &&
        (is_comparison(condition->operation) || !sub_is_called(compiler, condition))) {
        Chain chain = {0};
        prepare_chain(compiler, condition, &chain);
        jump_along_chain(compiler, condition, &chain, when, label);
        LIST_FREE(chain.tests);
        return;
    }
    Operand value = expression_compile(compiler, condition, TYPE_NONE);
    if (is_text(value.type))
        emit_mistake(compiler, ERROR_TYPE_MISMATCH, "a condition must be a number, not a string");
    else
        expression_jump_if(compiler, when ? OPERATOR_UNEQUAL : OPERATOR_EQUAL, value,
                           operand_whole(compiler, TYPE_INTEGER, 0), label);
}

Operand expression_as(Compiler *compiler, const Node *node, Type type) {
    return convert(compiler, expression_compile(compiler, node, type), type);
}

Operand expression_in_list(Compiler *compiler, const Node *node, Type wanted) {
    Operand value = expression_compile(compiler, node, wanted);
    return sub_is_called_later(compiler, node->next) ? operand_hold(compiler, value) : value;
}

// The original refuses a string, or makes an integer, before it reads the right operand.
static bool checks_left_first(Operator operation, Operand left) {
    return !is_comparison(operation) && operation != OPERATOR_ADD &&
           (is_text(left.type) || operation == OPERATOR_QUOTIENT ||
            operation == OPERATOR_REMAINDER || operation >= OPERATOR_AND);
}

static void expression_pair(Compiler *compiler, const Node *operation, Operand *left,
                            Operand *right) {
    *left = expression_in_list(compiler, operation->child, TYPE_NONE);
    if (compiler->dialect->errors_wait && checks_left_first(operation->operation, *left)) {
        point_at(compiler, operation);
        *left = convert(compiler, *left, TYPE_INTEGER);
    }
    *right = expression_compile(compiler, operation->child->next, TYPE_NONE);
    point_at(compiler, operation);
    if (operation->keyword == KEYWORD_CASE && !is_text(left->type))
        *right = convert(compiler, *right, left->type);
}

// A double cannot hold every INT64, so a quotient that is to lose its fraction does without one.
static bool is_wide_quotient(const Node *node, Operand left, Operand right, Type wanted) {
    return node->operation == OPERATOR_DIVIDE && is_integer(wanted) && is_integer(left.type) &&
           is_integer(right.type) && common_type(left, right) == TYPE_INT64;
}

static Operand compile_operator(Compiler *compiler, const Node *node, Type wanted) {
    if (!node->child->next)
        return expression_unary(compiler, node->operation,
                                expression_compile(compiler, node->child, TYPE_NONE));
    Operand left, right;
    expression_pair(compiler, node, &left, &right);
    if (!compiler->dialect->short_integers && is_wide_quotient(node, left, right, wanted))
        return expression_binary(compiler, OPERATOR_QUOTIENT, left, right);
    return (is_comparison(node->operation) ? compare : expression_binary)(compiler, node->operation,
                                                                          left, right);
}

Operand expression_call(Compiler *compiler, const Node *call, Type wanted, bool is_statement) {
    if (sub_find(compiler, call) != NOT_FOUND)
        return sub_call(compiler, call, is_statement);
    return call_compile(compiler, call, wanted, is_statement);
}

// Where keywords are not reserved, a bare name that is no variable can be a call.
static bool names_call(Compiler *compiler, const Node *node) {
    if (!compiler->dialect->has_subs || node->kind == NODE_ELEMENT ||
        scope_find(compiler, node->name))
        return false;
    const Builtin *row = node->keyword ? find_builtin(compiler, node->keyword) : NULL;
    return sub_find(compiler, node) != NOT_FOUND ||
           (row && row->signature[1] == ':' && !row->signature[2]);
}

static Operand compile_line(Compiler *compiler, const Node *line) {
    int statement = line->target == NO_TARGET && !line->whole
                        ? NO_TARGET
                        : statement_line_label(compiler, line);
    Operand index = operand_whole(compiler, TYPE_INTEGER, statement);
    index.low = index.high = 0; // it is no BASIC integer, and must not be held to 16 bits
    return index;
}

Operand expression_compile(Compiler *compiler, const Node *node, Type wanted) {
    point_at(compiler, node);
    switch (node->kind) {
    case NODE_NUMBER:
        return is_float(node->type) ? operand_real(compiler, node->type, node->real)
                                    : operand_whole(compiler, node->type, node->whole);
    case NODE_STRING: return operand_string(compiler, node->name);
    case NODE_VARIABLE:
    case NODE_ELEMENT:
        return names_call(compiler, node) ? expression_call(compiler, node, wanted, false)
                                          : place_load(compiler, node);
    case NODE_CALL: return expression_call(compiler, node, wanted, false);
    case NODE_FN: return def_fn_call(compiler, node);
    case NODE_OPERATOR: return compile_operator(compiler, node, wanted);
    case NODE_TYPE_OF:
        return operand_whole(compiler, TYPE_INTEGER, scope_type_of(compiler, node->child));
    case NODE_ASSIGN: place_assign(compiler, node); return place_load(compiler, node->child);
    case NODE_LINE: return compile_line(compiler, node);
    case NODE_OMITTED:
        return emit_mistake(compiler, ERROR_MISSING_OPERAND, "this argument cannot be left out");
    case NODE_SEQUENCE:
        EACH_CHILD (each, node)
            expression_compile(compiler, each, TYPE_NONE);
        return NO_OPERAND;
    default:
        emit(compiler, OP_RAISE,
             emit_fault_index(compiler,
                              (CodeFault){node->error, node->name, compiler->where, node->fault}));
        return NO_OPERAND;
    }
}
