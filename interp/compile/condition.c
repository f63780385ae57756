// Comparisons, as values and as jumps.
#include "compile/compiler.h"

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
    Operand left = as_character(compiler, test->left), right = as_character(compiler, test->right);
    if (left.type == TYPE_CHARACTER && right.type == TYPE_CHARACTER) {
        *test = (Test){test->relation, left, right};
        return;
    }
    test->left = convert(compiler, test->left, TYPE_STRING);
    test->right = convert(compiler, test->right, TYPE_STRING);
    if (strings_can_stay && test->relation <= RELATION_NE)
        return;
    test->left = emit_value(compiler, OP_ORDER_S, TYPE_INTEGER, test->left.slot, test->right.slot);
    test->right = whole_constant(compiler, TYPE_INTEGER, 0);
}

// With its top bit flipped, an unsigned number compares as a signed one.
static Operand match_number(Compiler *compiler, Operand value, Type type) {
    if (value.type != type)
        value = convert(compiler, value, type == TYPE_UINT ? TYPE_INT64 : type);
    return type == TYPE_UINT64 ? emit_value(compiler, OP_XOR_L, TYPE_INT64, value.slot,
                                            whole_constant(compiler, TYPE_INT64, INT64_MIN).slot)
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
        test.left = match_number(compiler, test.left, common_type(left, right));
        test.right = match_number(compiler, test.right, common_type(left, right));
    } else if (can_be_text(left.type) && can_be_text(right.type)) {
        match_texts(compiler, &test, for_jump);
    } else {
        test.left =
            mistake(compiler, ERROR_TYPE_MISMATCH, "a string cannot be compared with a number");
    }
    return test;
}

Operand comparison(Compiler *compiler, Operator operation, Operand left, Operand right) {
    Test test = prepare(compiler, operation, left, right, false);
    if (!test.left.type)
        return NO_OPERAND;
    Operand result = temporary(compiler, TYPE_INTEGER);
    emit(compiler, typed(OP_COMPARE_I, test.left.type), result.slot, test.left.slot,
         test.right.slot, test.relation);
    result.low = -1;
    result.high = 0;
    return compiler->dialect->true_value < 0 ? result : unary(compiler, OPERATOR_NEGATE, result);
}

static void jump_if(Compiler *compiler, Test test, int label) {
    static const Opcode opcodes[] = {OP_IF_EQ_I, OP_IF_NE_I, OP_IF_LT_I, OP_IF_LE_I};
    if (!test.left.type || !test.right.type)
        return;
    Opcode op = test.left.type == TYPE_STRING ? OP_IF_EQ_S + test.relation
                                              : typed(opcodes[test.relation], test.left.type);
    emit(compiler, op, test.left.slot, test.right.slot, label);
}

void jump_if_related(Compiler *compiler, Operator operation, Operand left, Operand right,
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

// BASIC has no short cuts: every operand is worked out first, since any of them may fail.
static void prepare_chain(Compiler *compiler, const Node *node, Chain *chain) {
    if (!is_comparison(node->operation)) {
        EACH_CHILD (child, node)
            prepare_chain(compiler, child, chain);
        return;
    }
    Operand left, right;
    compile_pair(compiler, node, &left, &right);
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
        int past = new_label(compiler);
        jump_along_chain(compiler, node->child, chain, decisive, when == decisive ? label : past);
        jump_along_chain(compiler, node->child->next, chain, when, label);
        place_label(compiler, past);
    }
}

void compile_branch(Compiler *compiler, const Node *condition, bool when, int label) {
    if (compiler->options.optimize && is_logic(condition) &&
        (is_comparison(condition->operation) || !calls_sub(compiler, condition))) {
        Chain chain = {0};
        prepare_chain(compiler, condition, &chain);
        jump_along_chain(compiler, condition, &chain, when, label);
        LIST_FREE(chain.tests);
        return;
    }
    Operand value = compile_expression(compiler, condition, TYPE_NONE);
    if (is_text(value.type))
        mistake(compiler, ERROR_TYPE_MISMATCH, "a condition must be a number, not a string");
    else
        jump_if_related(compiler, when ? OPERATOR_UNEQUAL : OPERATOR_EQUAL, value,
                        whole_constant(compiler, TYPE_INTEGER, 0), label);
}
