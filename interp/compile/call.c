#include "compile/call.h"

#include <math.h>
#include <string.h>

#include "compile/convert.h"
#include "compile/emit.h"
#include "compile/expression.h"
#include "compile/operand.h"
#include "compile/place.h"
#include "compile/scope.h"
#include "compile/sub.h"
#include "runtime/string.h"

// For a call that no row of its name suits.
static Operand refuse(Compiler *compiler, const Node *call, int count, bool is_statement) {
    const Builtin *first = find_builtin(compiler, call->keyword);
    const char *name = call->name ? call->name : keywords[call->keyword].text;
    int least = ARGUMENT_LIMIT, most = -1;
    EACH_OVERLOAD (row, first) {
        Signature signature = signature_of(row);
        if (!signature.result == is_statement) {
            least = MIN(signature.least, least);
            most = MAX(signature.most, most);
        }
    }
    if (!first && compiler->dialect->has_subs)
        return emit_mistake(compiler, ERROR_UNDEFINED_FUNCTION,
                            "there is no sub or built-in named %s", name);
    if (most < 0)
        return emit_mistake(compiler, ERROR_SYNTAX,
                            is_statement ? "%s cannot start a statement" : "%s gives no value",
                            name);
    ErrorCode error = !count && is_statement && compiler->dialect->errors_wait
                          ? ERROR_MISSING_OPERAND
                          : ERROR_SYNTAX;
    if (least < most)
        return emit_mistake(compiler, error, "%s takes %d to %d arguments, not %d", name, least,
                            most, count);
    return emit_mistake(compiler, error, "%s takes %d argument%s, not %d", name, most,
                        most == 1 ? "" : "s", count);
}

static Type type_of_letter(char letter) {
    switch (letter) {
    case 'b':
    case 'n':
    case 'h':
    case 'i': return TYPE_INTEGER;
    case 'l':
    case 'p': return TYPE_INT64;
    case 'u': return TYPE_UINT64;
    case 'w':
    case 'f': return TYPE_SINGLE;
    case 'd': return TYPE_DOUBLE;
    case 'e':
    case 's':
    case 'v': return TYPE_STRING;
    default: return TYPE_NONE;
    }
}

// Holds an argument to its letter now, since what follows it could raise another error.
static Operand require_letter(Compiler *compiler, Operand value, char letter) {
    if (!type_of_letter(letter) || letter == 'p' || (letter == 's' && is_text(value.type)))
        return value;
    value = convert(compiler, value, type_of_letter(letter));
    if (value.type && strchr("bnh", letter))
        emit(compiler, OP_REQUIRE, value.slot, letter == 'n', UINT8_MAX);
    if (value.type && letter == 'e')
        call_builtin(compiler, HIDDEN_FIND_PROGRAM, 1, &value);
    if (value.type && strchr("hw", letter))
        call_builtin(compiler, letter == 'h' ? KEYWORD_LOC : HIDDEN_ADDRESS, 1, &value);
    return value;
}

// The first row whose first argument is of this kind, as in INSTR; otherwise the row given.
static const Builtin *form_for(const Compiler *compiler, const Builtin *first, Operand value) {
    EACH_OVERLOAD (row, find_builtin(compiler, first->keyword))
        if (is_text(type_of_letter(*signature_of(row).letters)) == is_text(value.type))
            return row;
    return first;
}

// How badly a type fits where another is declared.
static int misfit(const Compiler *compiler, Type given, Type declared) {
    enum { WIDENED = 2, CONVERTED = 4, MISMATCHED = 100 };
    Type plain = given == TYPE_WORD ? TYPE_INTEGER : given == TYPE_UINT ? TYPE_INT64 : given;
    if (!given || !declared || plain == declared || (given == TYPE_BYTE && declared == TYPE_STRING))
        return 0;
    if (given == TYPE_SINGLE && declared == TYPE_DOUBLE && compiler->dialect->wide_singles)
        return WIDENED;
    return is_text(given) != is_text(declared) ? MISMATCHED : CONVERTED;
}

static bool suits(const Builtin *row, int count, bool is_statement) {
    Signature signature = signature_of(row);
    return !signature.result == is_statement && count >= signature.least && count <= signature.most;
}

static const Builtin *choose(const Compiler *compiler, const Builtin *first, int count,
                             const Operand *args, Type wanted, bool is_statement) {
    const Builtin *best = NULL;
    int least_cost = INT32_MAX;
    EACH_OVERLOAD (row, first) {
        if (!suits(row, count, is_statement))
            continue;
        Signature signature = signature_of(row);
        int cost = misfit(compiler, wanted, type_of_letter(signature.result)) != 0;
        for (int i = 0; i < count; i++)
            cost += misfit(compiler, convert_seen_type(compiler, args[i]),
                           type_of_letter(signature.letters[i]));
        if (cost < least_cost) {
            best = row;
            least_cost = cost;
        }
    }
    return best;
}

static Operand omitted(Compiler *compiler, Type type) {
    if (is_float(type))
        return operand_real(compiler, type, NAN);
    return operand_whole(compiler, type == TYPE_INTEGER ? type : TYPE_INT64,
                         type == TYPE_STRING ? 0 : OMITTED);
}

// An argument without a type has been left out.
static Operand emit_call(Compiler *compiler, const Builtin *row, int count, const Operand *args) {
    Signature signature = signature_of(row);
    Operand passed[ARGUMENT_LIMIT];
    for (int i = 0; i < signature.most; i++) {
        Type type = type_of_letter(signature.letters[i]);
        if (i < count && args[i].type && !type)
            passed[i] = signature.letters[i] == 'r' ? args[i] : NO_OPERAND;
        else if (i < count && args[i].type) {
            if (!(passed[i] = convert(compiler, args[i], type)).type)
                return NO_OPERAND;
        } else if (signature.optional[i])
            passed[i] = omitted(compiler, type);
        else
            return emit_mistake(compiler, ERROR_SYNTAX, "argument %d cannot be left out", i + 1);
    }
    for (int i = 0; i < signature.most; i++)
        emit_move(compiler, i, passed[i]);
    Type type = type_of_letter(signature.result);
    Operand result = type ? operand_temporary(compiler, type) : NO_OPERAND;
    if (row->function)
        emit(compiler, type == TYPE_STRING ? OP_BUILTIN_S : OP_BUILTIN, result.slot,
             emit_builtin_index(compiler, row));
    else
        emit(compiler, OP_REQUEST, emit_builtin_index(compiler, row));
    result.is_scratch = signature.result == 's';
    return result;
}

Operand call_builtin(Compiler *compiler, Keyword builtin, int count, Operand *args) {
    const Builtin *row = find_builtin(compiler, builtin);
    return emit_call(compiler,
                     choose(compiler, row, count, args, TYPE_NONE, *row->signature == ':'), count,
                     args);
}

// A string that a built-in changes must not be behind a view that it reads.
static Operand compile_argument(Compiler *compiler, const Node *node, const Signature *signature,
                                int index) {
    if (signature->letters[index] == 'v')
        return place_refer(compiler, node);
    if (signature->letters[index] == 'r' && !node_fault(node))
        return node->kind == NODE_ELEMENT && !node->child
                   ? scope_array(compiler, node->name, RANK_UNKNOWN)
                   : emit_mistake(compiler, ERROR_TYPE_MISMATCH, "an array is needed here");
    if (signature->letters[index] == 'p')
        return place_locate(compiler, node);
    Operand value = expression_in_list(compiler, node, type_of_letter(signature->letters[index]));
    if (value.type != TYPE_STRING || !strchr(signature->letters, 'v') ||
        (node->kind != NODE_CALL && node->kind != NODE_FN))
        return value;
    Operand copy = sub_is_called_later(compiler, node->next)
                       ? value
                       : operand_temporary(compiler, TYPE_STRING);
    place_store(compiler, copy, value);
    return copy;
}

static Operand intrinsic_apply(Compiler *compiler, Keyword builtin, Type type, int count,
                               const Operand *args);

static bool rest_is_quiet(Compiler *compiler, const Node *node, const char *letters) {
    for (; node; node = node->next, letters++)
        if (!*letters || !place_is_quiet(compiler, node, type_of_letter(*letters)))
            return false;
    return true;
}

// Works the arguments out from left to right, as far as the row takes them, and counts them. Where
// errors wait, the first one chooses the row. Returns false after a mistake.
static bool compile_arguments(Compiler *compiler, const Node *call, const Builtin **row,
                              Operand *args, int *count) {
    bool in_order = compiler->dialect->errors_wait, sound = true;
    Signature signature = signature_of(*row);
    const Node *node = call->child;
    for (; node && *count < signature.most && (sound || !in_order); node = node->next) {
        int index = (*count)++;
        if (node->kind == NODE_OMITTED)
            continue;
        sound &= !!(args[index] = compile_argument(compiler, node, &signature, index)).type;
        if (!in_order || !sound)
            continue;
        if (!index)
            signature = signature_of(*row = form_for(compiler, *row, args[0]));
        char letter = signature.letters[index];
        if (letter == 'e' && !node_fault(call)) // a sound call looks further, as among the bundled
            letter = 's';
        bool is_delimited = node->next ? node->next->kind != NODE_FAULT && *count < signature.most
                                       : *count >= signature.least;
        bool is_prompt = !signature.result || (signature.most > 1 && strchr("bnhwf", letter));
        if (is_delimited ? node_child_count(call) < signature.least ||
                               !rest_is_quiet(compiler, node->next, signature.letters + *count)
                         : is_prompt)
            sound = (args[index] = require_letter(compiler, args[index], letter)).type;
    }
    return sound;
}

// Where singles are worked out as doubles, a function of a number takes its type from that number.
static Operand typed_by_argument(Compiler *compiler, const Builtin *row, Operand result,
                                 Operand argument) {
    if (strcmp(row->signature, "d:d") || row->keyword == KEYWORD_CDBL)
        return result;
    result.is_single =
        result.type && (row->keyword == KEYWORD_CSNG || convert_fits_single(compiler, argument));
    return result;
}

// A function among PRINT's items may have used another file, so the statement chooses its own
// again.
static void choose_output_again(Compiler *compiler, const Node *item) {
    const Node *first = compiler->program->statements.items[compiler->statement].actions;
    if (first && first != item && first->kind == NODE_CALL &&
        KEYWORD_IS_ONE_OF(first->keyword, HIDDEN_PRINT_SCREEN, HIDDEN_PRINT_FILE,
                          HIDDEN_PRINT_PRINTER) &&
        sub_is_called(compiler, item) && !sub_is_called(compiler, first))
        call_compile(compiler, first, TYPE_NONE, true);
}

Operand call_compile(Compiler *compiler, const Node *call, Type wanted, bool is_statement) {
    bool in_order = compiler->dialect->errors_wait, fits = true;
    int given = node_child_count(call), count = 0;
    const Builtin *first = find_builtin(compiler, call->keyword);
    while (first && (in_order ? !signature_of(first).result != is_statement
                              : !suits(first, given, is_statement)))
        first = builtin_next_overload(first, compiler->dialect);
    Operand args[ARGUMENT_LIMIT] = {0}, result = NO_OPERAND;
    const Builtin *form = first;
    bool sound = !first || compile_arguments(compiler, call, &form, args, &count);
    if (is_statement)
        choose_output_again(compiler, call);
    point_at(compiler, call);
    if (!sound)
        return NO_OPERAND;
    if (first && count < given && keyword_has(call->keyword, compiler->dialect->family, IS_EAGER))
        emit_call(compiler, form, count, args);
    const Node *surplus = call->child;
    for (int i = 0; i < count; i++)
        surplus = surplus->next;
    const Node *fault = first && surplus ? node_fault(call) : NULL;
    if (fault && (fault == surplus || fault->error == ERROR_SYNTAX))
        return expression_compile(compiler, fault, TYPE_NONE);
    if (!first || !suits(form, given, is_statement))
        return refuse(compiler, call, given, is_statement);
    const Builtin *row = choose(compiler, first, count, args, wanted, is_statement);
    Signature signature = signature_of(row);
    for (int i = 0; i < count; i++)
        fits &=
            args[i].type && is_text(args[i].type) == is_text(type_of_letter(signature.letters[i]));
    if (fits && compiler->options.optimize)
        result =
            intrinsic_apply(compiler, row->keyword, type_of_letter(signature.result), count, args);
    if (!result.type)
        result = emit_call(compiler, row, count, args);
    if (compiler->dialect->wide_singles)
        return typed_by_argument(compiler, row, result, args[0]);
    // INT of one integer over another is no larger than the first.
    return args[0].is_ratio && row->keyword == KEYWORD_INT ? convert(compiler, result, TYPE_INTEGER)
                                                           : result;
}

// Rules that turn the commonest built-ins into opcodes. Each gives the same value, of the same
// apparent type, and the same errors as the row that it stands in for.

typedef struct {
    Compiler *compiler;
    Type type; // of the row's result
    int count;
    const Operand *args;
} Call;

// A rule that does not apply emits nothing, and gives NO_OPERAND.
typedef Operand Rule(const Call *call);

static int argument_as(const Call *call, int index, Type type) {
    return convert(call->compiler, call->args[index], type).slot;
}

static bool is_number(const Call *call, int index, int number) {
    return index < call->count && operand_is_constant(call->compiler, call->args[index]) &&
           operand_value(call->compiler, call->args[index]) == number;
}

static Operand conversion(const Call *call) {
    return convert(call->compiler, call->args[0], call->type);
}

static Operand on_float(const Call *call, Opcode for_singles) {
    if (!is_float(call->type))
        return NO_OPERAND;
    return emit_value(call->compiler, for_singles + (call->type == TYPE_DOUBLE), call->type,
                      argument_as(call, 0, call->type), 0);
}

static Operand absolute(const Call *call) {
    if (call->type != TYPE_INTEGER)
        return on_float(call, OP_ABS_F);
    Operand result = emit_value(call->compiler, OP_ABS_I, call->type, call->args[0].slot, 0);
    result.high = -INT16_MIN;
    return convert(call->compiler, result, call->type);
}

static Operand square_root(const Call *call) {
    return on_float(call, OP_SQRT_F);
}

// INT(a / b) becomes one instruction, which needs no division where b is a constant.
static Operand floor_of(const Call *call) {
    Compiler *compiler = call->compiler;
    Operand value = call->args[0];
    Instruction *made = emit_producer(compiler, value);
    int dividend, divisor;
    if (made && made->op == OP_DIV_F && call->type == TYPE_SINGLE) {
        made->op = OP_FLOOR_DIV_F;
        return value;
    }
    if (convert_undo_division(compiler, value, true, &dividend, &divisor))
        return convert(compiler,
                       emit_value(compiler, OP_FLOOR_DIV_I, TYPE_INTEGER, dividend, divisor),
                       call->type);
    if (made && made->op == OP_DIV_D) {
        made->op = OP_FLOOR_DIV_D;
        return convert(compiler, value, call->type);
    }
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
    return required_code(call->compiler, convert(call->compiler, call->args[0], TYPE_INTEGER),
                         TYPE_CHARACTER);
}

static Operand code_of_character(const Call *call) {
    return call->args[0].type == TYPE_CHARACTER
               ? required_code(call->compiler, operand_in(call->compiler, call->args[0].slot),
                               TYPE_INTEGER)
               : NO_OPERAND;
}

static Operand number_text(const Call *call) {
    Compiler *compiler = call->compiler;
    Type type = convert_seen_type(compiler, call->args[0]);
    bool is_long = type == TYPE_INT64 && compiler->dialect->checked_integers;
    if (type != TYPE_INTEGER && !is_long &&
        (type != TYPE_SINGLE || !compiler->dialect->microsoft_floats))
        return NO_OPERAND;
    int number = argument_as(call, 0, type);
    if (is_long)
        number = emit_value(compiler, OP_L_TO_I, type = TYPE_INTEGER, number, 0).slot;
    Operand text = operand_temporary(compiler, TYPE_STRING);
    emit(compiler, type == TYPE_INTEGER ? OP_TEXT_I : OP_TEXT_F, text.slot, number, SIGN_OR_BLANK);
    text.is_scratch = true;
    return text;
}

// What would be cut off STR$(n) at once need not be written.
static Operand restyled(const Call *call, SignStyle style) {
    Instruction *made = emit_producer(call->compiler, call->args[0]);
    if (!made || !writes_number_text(made->op) || made->c != SIGN_OR_BLANK ||
        !call->args[0].is_scratch)
        return NO_OPERAND;
    made->c = style;
    return call->args[0];
}

static Operand trimmed(const Call *call) {
    return restyled(call, SIGN_IF_NEGATIVE);
}

// A part of one character is an integer, and any other a view.
static Operand part(Compiler *compiler, int string, int start, Operand count) {
    if (operand_is_constant(compiler, count) && operand_value(compiler, count) == 1)
        return emit_value(compiler, OP_CHAR_AT, TYPE_CHARACTER, string, start);
    Operand view = operand_temporary(compiler, TYPE_STRING);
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
                call->count == 3 ? call->args[2]
                                 : operand_whole(call->compiler, TYPE_INTEGER,
                                                 call->compiler->dialect->string_limit));
}

static Operand left(const Call *call) {
    return part(call->compiler, argument_as(call, 0, TYPE_STRING),
                operand_int_slot(call->compiler, 1), call->args[1]);
}

static Operand find_character(const Call *call) {
    Operand wanted = convert_to_character(call->compiler, call->args[call->count - 1]);
    if (wanted.type != TYPE_CHARACTER || (call->count == 3 && !is_number(call, 0, 1)))
        return NO_OPERAND;
    return emit_value(call->compiler, OP_FIND_CHAR, TYPE_INTEGER,
                      argument_as(call, call->count - 2, TYPE_STRING), wanted.slot);
}

static Operand digit(const Call *call) {
    if (call->args[0].type != TYPE_CHARACTER)
        return NO_OPERAND;
    return convert(call->compiler,
                   emit_value(call->compiler, OP_DIGIT, TYPE_INTEGER, call->args[0].slot, 0),
                   call->type);
}

static Rule *const rules[KEYWORD_COUNT] = {
    [KEYWORD_ABS] = absolute,     [KEYWORD_ASC] = code_of_character,
    [KEYWORD_CDBL] = conversion,  [KEYWORD_CHR] = character_of_code,
    [KEYWORD_CINT] = conversion,  [KEYWORD_CLNG] = conversion,
    [KEYWORD_CSNG] = conversion,  [KEYWORD_INSTR] = find_character,
    [KEYWORD_INT] = floor_of,     [KEYWORD_LEFT] = left,
    [KEYWORD_LEN] = length,       [KEYWORD_LTRIM] = trimmed,
    [KEYWORD_MID] = middle,       [KEYWORD_SQR] = square_root,
    [KEYWORD_SQRT] = square_root, [KEYWORD_STR] = number_text,
    [KEYWORD_VAL] = digit,
};

// Returns NO_OPERAND if no rule improves on calling the built-in.
static Operand intrinsic_apply(Compiler *compiler, Keyword builtin, Type type, int count,
                               const Operand *args) {
    return rules[builtin] ? rules[builtin](&(Call){compiler, type, count, args}) : NO_OPERAND;
}
