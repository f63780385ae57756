// Calls of built-ins: choosing a row of the table, and passing the arguments.
#include <math.h>
#include <string.h>

#include "compile/compiler.h"

Type type_of_letter(char letter) {
    switch (letter) {
    case 'i': return TYPE_INTEGER;
    case 'l':
    case 'p': return TYPE_INT64;
    case 'u': return TYPE_UINT64;
    case 'f': return TYPE_SINGLE;
    case 'd': return TYPE_DOUBLE;
    case 's':
    case 'v': return TYPE_STRING;
    default: return TYPE_NONE;
    }
}

// How badly a type fits where another is declared.
static int misfit(Type given, Type declared) {
    enum { CONVERTED = 4, MISMATCHED = 100 };
    Type plain = given == TYPE_WORD ? TYPE_INTEGER : given == TYPE_UINT ? TYPE_INT64 : given;
    if (!given || !declared || plain == declared || (given == TYPE_BYTE && declared == TYPE_STRING))
        return 0;
    return is_text(given) != is_text(declared) ? MISMATCHED : CONVERTED;
}

static bool suits(const Builtin *row, int count, bool is_statement) {
    Signature signature = signature_of(row);
    return !signature.result == is_statement && count >= signature.least && count <= signature.most;
}

static const Builtin *choose(const Compiler *compiler, const Builtin *first, int count,
                             const Operand *arguments, Type wanted, bool is_statement) {
    const Builtin *best = NULL;
    int least_cost = INT32_MAX;
    EACH_OVERLOAD(row, first) {
        if (!suits(row, count, is_statement))
            continue;
        Signature signature = signature_of(row);
        int cost = misfit(wanted, type_of_letter(signature.result)) != 0;
        for (int i = 0; i < count; i++)
            cost +=
                misfit(apparent_type(compiler, arguments[i]), type_of_letter(signature.letters[i]));
        if (cost < least_cost) {
            best = row;
            least_cost = cost;
        }
    }
    return best;
}

static Operand omitted(Compiler *compiler, Type type) {
    if (is_float(type))
        return real_constant(compiler, type, NAN);
    return whole_constant(compiler, type == TYPE_INTEGER ? type : TYPE_INT64,
                          type == TYPE_STRING ? 0 : OMITTED);
}

// An argument without a type has been left out.
static Operand emit_call(Compiler *compiler, const Builtin *row, int count,
                         const Operand *arguments) {
    Signature signature = signature_of(row);
    Operand passed[ARGUMENT_LIMIT];
    for (int i = 0; i < signature.most; i++) {
        Type type = type_of_letter(signature.letters[i]);
        if (i < count && arguments[i].type && !type)
            passed[i] = NO_OPERAND;
        else if (i < count && arguments[i].type) {
            if (!(passed[i] = convert(compiler, arguments[i], type)).type)
                return NO_OPERAND;
        } else if (signature.optional[i])
            passed[i] = omitted(compiler, type);
        else
            return mistake(compiler, ERROR_SYNTAX, "argument %d cannot be left out", i + 1);
    }
    for (int i = 0; i < signature.most; i++)
        emit_move(compiler, i, passed[i]);
    Type type = type_of_letter(signature.result);
    Operand result = type ? temporary(compiler, type) : NO_OPERAND;
    if (row->function)
        emit(compiler, type == TYPE_STRING ? OP_BUILTIN_S : OP_BUILTIN, result.slot,
             builtin_index(compiler, row));
    else
        emit(compiler, OP_REQUEST, builtin_index(compiler, row));
    result.is_scratch = signature.result == 's';
    return result;
}

Operand call_builtin(Compiler *compiler, Keyword builtin, int count, Operand *arguments) {
    const Builtin *row = find_builtin(compiler, builtin);
    return emit_call(compiler,
                     choose(compiler, row, count, arguments, TYPE_NONE, *row->signature == ':'),
                     count, arguments);
}

// A string that a built-in changes must not be behind a view that it reads.
static Operand compile_argument(Compiler *compiler, const Node *node, const Signature *signature,
                                int index) {
    if (signature->letters[index] == 'v')
        return refer_to_string(compiler, node);
    Operand value = compile_in_list(compiler, node, type_of_letter(signature->letters[index]));
    if (signature->letters[index] == 'p')
        return whole_constant(compiler, TYPE_INT64, value.slot);
    if (value.type != TYPE_STRING || !strchr(signature->letters, 'v') ||
        (node->kind != NODE_CALL && node->kind != NODE_FN))
        return value;
    Operand copy = any_calls_sub(compiler, node->next) ? value : temporary(compiler, TYPE_STRING);
    store_in(compiler, copy, value);
    return copy;
}

// GW-BASIC's VAL is a double. That of one character stays a single, which keeps sums of digits
// fast.
static Type type_of_val(const Node *text) {
    const Node *count =
        text->kind == NODE_CALL && text->keyword == KEYWORD_MID && node_child_count(text) == 3
            ? text->child->next->next
            : NULL;
    bool is_digit =
        count && count->kind == NODE_NUMBER && count->type == TYPE_INTEGER && count->whole == 1;
    return is_digit ? TYPE_SINGLE : TYPE_DOUBLE;
}

Operand compile_builtin(Compiler *compiler, const Node *call, Type wanted, bool is_statement) {
    int count = node_child_count(call), index = 0;
    const Builtin *first = find_builtin(compiler, call->keyword);
    while (first && !suits(first, count, is_statement))
        first = builtin_next_overload(first, compiler->dialect->family);
    if (!first || call->whole == CUT_SHORT)
        return refuse_call(compiler, call, is_statement);

    Signature signature = signature_of(first);
    Operand arguments[ARGUMENT_LIMIT] = {0}, result = NO_OPERAND;
    bool fits = true, sound = true;
    EACH_CHILD (node, call) {
        arguments[index] = node->kind == NODE_OMITTED
                               ? NO_OPERAND
                               : compile_argument(compiler, node, &signature, index);
        sound &= node->kind == NODE_OMITTED || arguments[index].type;
        index++;
    }
    point_at(compiler, call);
    if (!sound)
        return NO_OPERAND;
    if (call->keyword == KEYWORD_VAL)
        wanted = type_of_val(call->child);
    const Builtin *row = choose(compiler, first, count, arguments, wanted, is_statement);
    if (compiler->dialect->errors_wait && count &&
        means_other_form(compiler, call, row, arguments[0]))
        return refuse_call(compiler, call, is_statement);
    signature = signature_of(row);
    for (int i = 0; i < count; i++)
        fits &= arguments[i].type &&
                is_text(arguments[i].type) == is_text(type_of_letter(signature.letters[i]));
    if (fits && compiler->options.optimize)
        result =
            apply_rule(compiler, row->keyword, type_of_letter(signature.result), count, arguments);
    if (!result.type)
        result = emit_call(compiler, row, count, arguments);
    // INT of one integer over another is no larger than the first.
    return arguments[0].is_ratio && row->keyword == KEYWORD_INT
               ? convert(compiler, result, TYPE_INTEGER)
               : result;
}
