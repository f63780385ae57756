// The operators, apart from comparisons: which type each works in, and its opcode.
#include <math.h>

#include "compile/compiler.h"

// A single holds every whole number below this exactly.
#define EXACT_SINGLES 0x1p24

Type common_type(Operand left, Operand right) {
    Type type = left.type > right.type ? left.type : right.type;
    return type < TYPE_INTEGER ? TYPE_INTEGER : type;
}

static Operand in_type(Compiler *compiler, Opcode op, Type type, Operand left, Operand right) {
    left = convert(compiler, left, type);
    right = convert(compiler, right, type);
    Operand result =
        emit_value(compiler, op, type == TYPE_UINT ? TYPE_INT64 : type, left.slot, right.slot);
    return convert(compiler, result, type);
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
// gives the same number, so long as a single would hold it exactly.
static Operand widening(Compiler *compiler, Operator operation, Opcode op, Operand left,
                        Operand right) {
    int64_t low, high;
    range_of(operation, left, right, &low, &high);
    double reach = fmax(-(double)low, (double)high);
    if (reach > INT32_MAX)
        return in_type(compiler, typed(op, TYPE_SINGLE), TYPE_SINGLE, left, right);
    Operand result = low == high && compiler->options.optimize
                         ? whole_constant(compiler, TYPE_INTEGER, low)
                         : emit_value(compiler, op, TYPE_INTEGER, left.slot, right.slot);
    result.low = low;
    result.high = high;
    return reach < EXACT_SINGLES ? result : convert(compiler, result, TYPE_SINGLE);
}

static Operand sum_or_product(Compiler *compiler, Operator operation, Operand left, Operand right) {
    Opcode op = operation == OPERATOR_ADD        ? OP_ADD_I
                : operation == OPERATOR_SUBTRACT ? OP_SUB_I
                                                 : OP_MUL_I;
    Type type = common_type(left, right);
    if (type == TYPE_INTEGER && compiler->dialect->short_integers)
        return widening(compiler, operation, op, left, right);
    return in_type(compiler, typed(op, type), type, left, right);
}

static Operand divide(Compiler *compiler, Operand left, Operand right) {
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
    if (compiler->dialect->short_integers)
        type = TYPE_INTEGER;
    else if (is_float(type))
        type = TYPE_INT64;
    if (type == TYPE_UINT64 && operation == OPERATOR_REMAINDER)
        return call_builtin(compiler, HIDDEN_UNSIGNED_REMAINDER, 2, (Operand[]){left, right});
    Operand result = in_type(compiler, typed(opcodes[operation], type), type, left, right);
    if (operation == OPERATOR_QUOTIENT && right.low < 0)
        result.high = -INT16_MIN;
    return result;
}

static Operand power(Compiler *compiler, Operand base, Operand exponent) {
    Type type = compiler->dialect->usual_float;
    if (compiler->options.optimize && exponent.type == TYPE_INTEGER &&
        is_constant(compiler, exponent) && constant_value(compiler, exponent) == 2) {
        base = convert(compiler, base, type);
        return sum_or_product(compiler, OPERATOR_MULTIPLY, base, base);
    }
    return in_type(compiler, type == TYPE_SINGLE ? OP_POWER_F : OP_POWER_D, type, base, exponent);
}

void append(Compiler *compiler, int string, Operand tail) {
    tail = as_character(compiler, tail);
    if (tail.type != TYPE_CHARACTER)
        tail = convert(compiler, tail, TYPE_STRING);
    if (tail.type)
        emit(compiler, tail.type == TYPE_CHARACTER ? OP_APPEND_CHAR : OP_APPEND_S, string,
             tail.slot);
}

static Operand join(Compiler *compiler, Operand left, Operand right) {
    Operand result = left;
    if (!left.is_scratch) {
        result = temporary(compiler, TYPE_STRING);
        store_in(compiler, result, left);
    }
    append(compiler, result.slot, right);
    result.is_scratch = true;
    return result;
}

Operand arithmetic(Compiler *compiler, Operator operation, Operand left, Operand right) {
    if (!left.type || !right.type)
        return NO_OPERAND;
    if (is_text(left.type) || is_text(right.type)) {
        if (operation != OPERATOR_ADD)
            return mistake(compiler, ERROR_TYPE_MISMATCH,
                           "this operator takes numbers, not strings");
        if (!can_be_text(left.type) || !can_be_text(right.type))
            return mistake(compiler, ERROR_TYPE_MISMATCH, "a string and a number cannot be added");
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

Operand unary(Compiler *compiler, Operator operation, Operand value) {
    if (operation == OPERATOR_COMPLEMENT)
        return arithmetic(compiler, OPERATOR_XOR, value,
                          whole_constant(compiler, TYPE_INTEGER, -1));
    if (is_text(value.type) && compiler->dialect->negates_strings)
        return value;
    if (is_constant(compiler, value) && is_float(value.type))
        return real_constant(compiler, value.type, 0 - constant_value(compiler, value));
    if (is_constant(compiler, value) && value.type == TYPE_INTEGER &&
        constant_value(compiler, value) > 0)
        return whole_constant(compiler, value.type, -(int64_t)constant_value(compiler, value));
    return arithmetic(compiler, OPERATOR_SUBTRACT, whole_constant(compiler, TYPE_INTEGER, 0),
                      value);
}
