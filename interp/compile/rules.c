// Rules that turn the commonest built-ins into opcodes. Each gives the same value, of the same
// apparent type, and the same errors as the row that it stands in for.
#include "compile/compiler.h"
#include "runtime/string.h"

typedef struct {
    Compiler *compiler;
    Type type; // of the row's result
    int count;
    const Operand *arguments;
} Call;

// A rule that does not apply emits nothing, and gives NO_OPERAND.
typedef Operand Rule(const Call *call);

static int argument_as(const Call *call, int index, Type type) {
    return convert(call->compiler, call->arguments[index], type).slot;
}

static bool is_number(const Call *call, int index, int number) {
    return index < call->count && is_constant(call->compiler, call->arguments[index]) &&
           constant_value(call->compiler, call->arguments[index]) == number;
}

static Operand conversion(const Call *call) {
    return convert(call->compiler, call->arguments[0], call->type);
}

static Operand on_float(const Call *call, Opcode for_singles) {
    if (!is_float(call->type))
        return NO_OPERAND;
    return emit_value(call->compiler, for_singles + (call->type == TYPE_DOUBLE), call->type,
                      argument_as(call, 0, call->type), 0);
}

static Operand absolute(const Call *call) {
    return call->type == TYPE_INTEGER
               ? emit_value(call->compiler, OP_ABS_I, call->type, call->arguments[0].slot, 0)
               : on_float(call, OP_ABS_F);
}

static Operand square_root(const Call *call) {
    return on_float(call, OP_SQRT_F);
}

// INT(a / b) becomes one instruction, which needs no division where b is a constant.
static Operand floor_of(const Call *call) {
    Compiler *compiler = call->compiler;
    Operand value = call->arguments[0];
    Instruction *made = producer(compiler, value);
    int dividend, divisor;
    if (made && made->op == OP_DIV_F && call->type == TYPE_SINGLE) {
        made->op = OP_FLOOR_DIV_F;
        return value;
    }
    if (undo_division(compiler, value, true, &dividend, &divisor))
        return convert(compiler,
                       emit_value(compiler, OP_FLOOR_DIV_I, TYPE_INTEGER, dividend, divisor),
                       call->type);
    if (value.type == TYPE_DOUBLE)
        return convert(compiler, emit_value(compiler, OP_FLOOR_D, TYPE_DOUBLE, value.slot, 0),
                       call->type);
    return value.type == TYPE_INTEGER ? conversion(call) : on_float(call, OP_FLOOR_F);
}

static Operand length(const Call *call) {
    return emit_value(call->compiler, OP_LENGTH, TYPE_INTEGER, argument_as(call, 0, TYPE_STRING),
                      0);
}

static Operand required_code(Compiler *compiler, Operand code, Type type) {
    emit(compiler, OP_REQUIRE, code.slot, 0, UINT8_MAX);
    code.type = type;
    return code;
}

static Operand character_of_code(const Call *call) {
    return required_code(call->compiler, convert(call->compiler, call->arguments[0], TYPE_INTEGER),
                         TYPE_CHARACTER);
}

static Operand code_of_character(const Call *call) {
    return call->arguments[0].type == TYPE_CHARACTER
               ? required_code(call->compiler, operand_in(call->compiler, call->arguments[0].slot),
                               TYPE_INTEGER)
               : NO_OPERAND;
}

static Operand number_text(const Call *call) {
    Compiler *compiler = call->compiler;
    Type type = apparent_type(compiler, call->arguments[0]);
    if (type != TYPE_INTEGER && (type != TYPE_SINGLE || !compiler->dialect->microsoft_floats))
        return NO_OPERAND;
    int number = argument_as(call, 0, type);
    Operand text = temporary(compiler, TYPE_STRING);
    emit(compiler, type == TYPE_INTEGER ? OP_TEXT_I : OP_TEXT_F, text.slot, number, SIGN_OR_BLANK);
    text.is_scratch = true;
    return text;
}

// What would be cut off STR$(n) at once need not be written.
static Operand restyled(const Call *call, SignStyle style) {
    Instruction *made = producer(call->compiler, call->arguments[0]);
    if (!made || !writes_number_text(made->op) || made->c != SIGN_OR_BLANK ||
        !call->arguments[0].is_scratch)
        return NO_OPERAND;
    made->c = style;
    return call->arguments[0];
}

static Operand trimmed(const Call *call) {
    return restyled(call, SIGN_IF_NEGATIVE);
}

// A part of one character is an integer, and any other a view.
static Operand part(Compiler *compiler, int string, int start, Operand count) {
    if (is_constant(compiler, count) && constant_value(compiler, count) == 1)
        return emit_value(compiler, OP_CHAR_AT, TYPE_CHARACTER, string, start);
    Operand view = temporary(compiler, TYPE_STRING);
    emit(compiler, OP_SLICE_S, view.slot, string, start,
         convert(compiler, count, TYPE_INTEGER).slot);
    return view;
}

static Operand middle(const Call *call) {
    Operand digits =
        call->count == 2 && is_number(call, 1, 2) ? restyled(call, NO_SIGN) : NO_OPERAND;
    if (digits.type)
        return digits;
    int string = argument_as(call, 0, TYPE_STRING), start = argument_as(call, 1, TYPE_INTEGER);
    return part(call->compiler, string, start,
                call->count == 3 ? call->arguments[2]
                                 : whole_constant(call->compiler, TYPE_INTEGER,
                                                  call->compiler->dialect->string_limit));
}

static Operand left(const Call *call) {
    return part(call->compiler, argument_as(call, 0, TYPE_STRING), integer_slot(call->compiler, 1),
                call->arguments[1]);
}

// The last place of an empty string is taken to be 1, where there is no character.
static Operand right(const Call *call) {
    Compiler *compiler = call->compiler;
    if (!is_number(call, 1, 1))
        return NO_OPERAND;
    int string = argument_as(call, 0, TYPE_STRING);
    Operand count = emit_value(compiler, OP_LENGTH, TYPE_INTEGER, string, 0);
    Operand is_empty = temporary(compiler, TYPE_INTEGER);
    emit(compiler, OP_COMPARE_I, is_empty.slot, count.slot, integer_slot(compiler, 0), RELATION_EQ);
    Operand last = emit_value(compiler, OP_SUB_I, TYPE_INTEGER, count.slot, is_empty.slot);
    return emit_value(compiler, OP_CHAR_AT, TYPE_CHARACTER, string, last.slot);
}

static Operand sign(const Call *call) {
    Compiler *compiler = call->compiler;
    Operand value = call->arguments[0], zero = whole_constant(compiler, TYPE_INTEGER, 0);
    Operand below = comparison(compiler, OPERATOR_LESS, value, zero);
    Operand above = comparison(compiler, OPERATOR_GREATER, value, zero);
    bool is_true_negative = compiler->dialect->true_value < 0;
    return emit_value(compiler, OP_SUB_I, TYPE_INTEGER, (is_true_negative ? below : above).slot,
                      (is_true_negative ? above : below).slot);
}

// As SGN(x) * INT(ABS(x)), which native code can see to be whole.
static Operand cut_fraction(const Call *call) {
    if (!is_float(call->type))
        return NO_OPERAND;
    Compiler *compiler = call->compiler;
    Operand size = absolute(call);
    Operand whole = on_float(&(Call){compiler, call->type, 1, &size}, OP_FLOOR_F);
    return arithmetic(compiler, OPERATOR_MULTIPLY, whole, sign(call));
}

static Operand find_character(const Call *call) {
    Operand wanted = as_character(call->compiler, call->arguments[call->count - 1]);
    if (wanted.type != TYPE_CHARACTER || (call->count == 3 && !is_number(call, 0, 1)))
        return NO_OPERAND;
    return emit_value(call->compiler, OP_FIND_CHAR, TYPE_INTEGER,
                      argument_as(call, call->count - 2, TYPE_STRING), wanted.slot);
}

static Operand digit(const Call *call) {
    if (call->arguments[0].type != TYPE_CHARACTER)
        return NO_OPERAND;
    return convert(call->compiler,
                   emit_value(call->compiler, OP_DIGIT, TYPE_INTEGER, call->arguments[0].slot, 0),
                   call->type);
}

static Rule *const rules[KEYWORD_COUNT] = {
    [KEYWORD_ABS] = absolute,     [KEYWORD_ASC] = code_of_character,
    [KEYWORD_CDBL] = conversion,  [KEYWORD_CHR] = character_of_code,
    [KEYWORD_CINT] = conversion,  [KEYWORD_CSNG] = conversion,
    [KEYWORD_FIX] = cut_fraction, [KEYWORD_INSTR] = find_character,
    [KEYWORD_INT] = floor_of,     [KEYWORD_LEFT] = left,
    [KEYWORD_LEN] = length,       [KEYWORD_LTRIM] = trimmed,
    [KEYWORD_MID] = middle,       [KEYWORD_RIGHT] = right,
    [KEYWORD_SGN] = sign,         [KEYWORD_SQR] = square_root,
    [KEYWORD_SQRT] = square_root, [KEYWORD_STR] = number_text,
    [KEYWORD_VAL] = digit,
};

Operand apply_rule(Compiler *compiler, Keyword builtin, Type type, int count,
                   const Operand *arguments) {
    return rules[builtin] ? rules[builtin](&(Call){compiler, type, count, arguments}) : NO_OPERAND;
}
