#include "compile/convert.h"

#include <math.h>

#include "compile/call.h"
#include "compile/emit.h"
#include "compile/operand.h"
#include "runtime/arithmetic.h"
#include "runtime/string.h"

static bool exceeds_16_bits(const Compiler *compiler, Operand value) {
    return compiler->dialect->short_integers && value.type == TYPE_INTEGER &&
           (value.low < INT16_MIN || value.high > INT16_MAX);
}

Type convert_seen_type(const Compiler *compiler, Operand value) {
    return value.type == TYPE_CHARACTER                          ? TYPE_STRING
           : value.is_single || exceeds_16_bits(compiler, value) ? TYPE_SINGLE
                                                                 : value.type;
}

bool convert_fits_single(const Compiler *compiler, Operand value) {
    return value.type == TYPE_INTEGER || convert_seen_type(compiler, value) == TYPE_SINGLE;
}

// A sum, a difference and a product can make the check themselves.
Operand convert_narrow(Compiler *compiler, Operand value) {
    static const Opcode fused[][2] = {{OP_ADD_I, OP_ADD_H}, {OP_SUB_I, OP_SUB_H},
                                      {OP_MUL_I, OP_MUL_H}, {OP_ADD_L, OP_ADD_W},
                                      {OP_SUB_L, OP_SUB_W}, {OP_MUL_L, OP_MUL_W}};
    Instruction *made = emit_producer(compiler, value);
    for (int i = 0; made && i < COUNT_OF(fused); i++)
        if (made->op == fused[i][0]) {
            made->op = fused[i][1];
            return operand_in(compiler, value.slot);
        }
    return value.type == TYPE_INT64 ? emit_value(compiler, OP_NARROW_L, TYPE_INT64, value.slot, 0)
                                    : emit_value(compiler, OP_NARROW, TYPE_INTEGER, value.slot, 0);
}

Operand convert_to_character(Compiler *compiler, Operand value) {
    if (!compiler->options.optimize || value.type != TYPE_STRING ||
        !operand_is_constant(compiler, value))
        return value;
    const String *text = operand_slot(compiler, value.slot)->own.string;
    return text->length > 1
               ? value
               : operand_whole(compiler, TYPE_CHARACTER,
                               text->length ? (unsigned char)*text->text : NO_CHARACTER);
}

// Takes back a conversion, and gives what it converted.
static bool undo(Compiler *compiler, Opcode conversion, Operand value, int *source) {
    const Instruction *made = emit_producer(compiler, value);
    if (!made || made->op != conversion)
        return false;
    *source = made->b;
    emit_undo(compiler);
    return true;
}

bool convert_undo_division(Compiler *compiler, Operand ratio, bool by_constant, int *dividend,
                           int *divisor) {
    const Instruction *made = emit_producer(compiler, ratio);
    if (!ratio.is_ratio || !made || made->op != OP_DIV_D)
        return false;
    Operand left = operand_in(compiler, made->b), right = operand_in(compiler, made->c);
    bool fixed = operand_is_constant(compiler, right);
    if (operand_is_constant(compiler, left) ||
        (by_constant && !(fixed && operand_value(compiler, right) > 0)))
        return false;
    emit_undo(compiler);
    if (fixed)
        *divisor = operand_int_slot(compiler, (int)operand_value(compiler, right));
    else
        undo(compiler, OP_I_TO_D, right, divisor);
    return undo(compiler, OP_I_TO_D, left, dividend);
}

static Operand round_to_16_bits(Compiler *compiler, Operand value) {
    int source = NO_SLOT;
    if (undo(compiler, OP_I_TO_F, value, &source))
        return convert_narrow(compiler, operand_in(compiler, source));
    return emit_value(compiler, value.type == TYPE_SINGLE ? OP_F_TO_H : OP_D_TO_H, TYPE_INTEGER,
                      value.slot, 0);
}

static Operand to_double(Compiler *compiler, Operand value) {
    Kind kind = kind_of(value.type);
    Opcode op = kind == KIND_INTEGER ? OP_I_TO_D : kind == KIND_WIDE ? OP_L_TO_D : OP_F_TO_D;
    if (value.type == TYPE_UINT64)
        return call_builtin(compiler, HIDDEN_UNSIGNED_DOUBLE, 1, &value);
    return value.type == TYPE_DOUBLE ? value : emit_value(compiler, op, TYPE_DOUBLE, value.slot, 0);
}

// Gives what a double was made of, and takes the conversion back.
static Operand before_widening(Compiler *compiler, int slot) {
    Operand value = operand_in(compiler, slot);
    if (!undo(compiler, OP_F_TO_D, value, &slot))
        undo(compiler, OP_I_TO_D, value, &slot);
    return operand_in(compiler, slot);
}

// A double has over twice the bits of a single. So one operation on two singles rounds to the same
// single, whether or not it goes by way of a double.
static Operand to_single(Compiler *compiler, Operand value) {
    const Instruction *made = emit_producer(compiler, value);
    if (made && value.has_single_operands) {
        Instruction wide = *made;
        emit_undo(compiler);
        Operand right = before_widening(compiler, wide.c), left = before_widening(compiler, wide.b);
        left = convert(compiler, left, TYPE_SINGLE);
        right = convert(compiler, right, TYPE_SINGLE);
        return emit_value(compiler, wide.op - (OP_ADD_D - OP_ADD_F), TYPE_SINGLE, left.slot,
                          right.slot);
    }
    if (kind_of(value.type) == KIND_INTEGER)
        return emit_value(compiler, OP_I_TO_F, TYPE_SINGLE, value.slot, 0);
    return emit_value(compiler, OP_D_TO_F, TYPE_SINGLE, to_double(compiler, value).slot, 0);
}

static Operand round_to_even(Compiler *compiler, Operand value, Type type) {
    if (value.type == TYPE_INTEGER)
        return emit_value(compiler, OP_I_TO_L, type, value.slot, 0);
    if (value.type == TYPE_INT64)
        return convert_narrow(compiler, emit_value(compiler, OP_L_TO_I, type, value.slot, 0));
    int source = NO_SLOT;
    if (undo(compiler, OP_I_TO_D, value, &source))
        return convert(compiler, operand_in(compiler, source), type);
    const Instruction *made = emit_producer(compiler, value);
    if (!made || (made->op != OP_FLOOR_D && made->op != OP_FLOOR_DIV_D))
        value = emit_value(compiler, OP_ROUND_D, TYPE_DOUBLE, to_double(compiler, value).slot, 0);
    value = emit_value(compiler, type == TYPE_INTEGER ? OP_D_TO_H : OP_D_TO_L, type, value.slot, 0);
    return type == TYPE_INTEGER ? value : convert_narrow(compiler, value);
}

// IBasic cuts fractions off, and wraps.
static Operand wrap(Compiler *compiler, Operand value, Type type) {
    static const int64_t masks[TYPE_COUNT] = {
        [TYPE_BYTE] = UINT8_MAX, [TYPE_WORD] = UINT16_MAX, [TYPE_UINT] = UINT32_MAX};
    int source = NO_SLOT, divisor = NO_SLOT;
    if (type == TYPE_INTEGER && convert_undo_division(compiler, value, false, &source, &divisor))
        return emit_value(compiler, OP_QUOTIENT_I, type, source, divisor);
    if (is_float(value.type))
        value = emit_value(compiler, OP_D_TO_L, TYPE_INT64, to_double(compiler, value).slot, 0);
    if (undo(compiler, OP_I_TO_L, value, &source))
        value = operand_in(compiler, source);
    if (kind_of(value.type) != kind_of(type))
        value = emit_value(compiler, kind_of(type) == KIND_WIDE ? OP_I_TO_L : OP_L_TO_I, type,
                           value.slot, 0);
    if (masks[type])
        return emit_value(compiler, opcode_for_type(OP_AND_I, type), type, value.slot,
                          operand_whole(compiler, type, masks[type]).slot);
    value.type = type;
    return value;
}

// Only what certainly needs no check and no rounding at run time.
static bool fold(Compiler *compiler, Operand *value, Type type) {
    if (!compiler->options.optimize || !operand_is_constant(compiler, *value))
        return false;
    long double number = operand_exact(compiler, *value);
    if (is_float(type) && fabsl(number) <= single_limit(compiler->dialect) &&
        (type == TYPE_DOUBLE ? number == (double)number : number == (float)number))
        *value = operand_real(compiler, type, number);
    else if (type >= TYPE_INTEGER && number >= 0 && number <= INT16_MAX && number == floorl(number))
        *value = operand_whole(compiler, type, (int64_t)number);
    else
        return false;
    return true;
}

// IBasic's CHAR is a number and a character at once.
static Operand convert_text(Compiler *compiler, Operand value, Type type) {
    if (type == TYPE_BYTE)
        return convert(compiler, call_builtin(compiler, KEYWORD_ASC, 1, &value), type);
    if (type != TYPE_STRING)
        return emit_mistake(compiler, ERROR_TYPE_MISMATCH, "a number is needed here, not a string");
    if (value.type != TYPE_CHARACTER && value.type != TYPE_BYTE)
        return emit_mistake(compiler, ERROR_TYPE_MISMATCH, "a string is needed here, not a number");
    Operand string = operand_temporary(compiler, TYPE_STRING);
    emit(compiler, OP_SET_CHAR, string.slot, value.slot);
    return string;
}

Operand convert(Compiler *compiler, Operand value, Type type) {
    if (!value.type || !type)
        return NO_OPERAND;
    value.is_single = false;
    if (value.type == type)
        return exceeds_16_bits(compiler, value) ? convert_narrow(compiler, value) : value;
    if (is_text(value.type) || is_text(type))
        return convert_text(compiler, value, type);
    if (fold(compiler, &value, type))
        return value;
    if (is_float(type))
        return type == TYPE_SINGLE ? to_single(compiler, value) : to_double(compiler, value);
    if (compiler->dialect->halves_to_even)
        return round_to_even(compiler, value, type);
    return compiler->dialect->short_integers ? round_to_16_bits(compiler, value)
                                             : wrap(compiler, value, type);
}
