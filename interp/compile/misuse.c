// Calls of built-ins that cannot be made: which error comes first, and what to say.
#include "compile/compiler.h"

static Operand explain_misuse(Compiler *compiler, const Node *call, int count, bool is_statement) {
    const Builtin *first = find_builtin(compiler, call->keyword);
    const char *name = call->name ? call->name : keywords[call->keyword].text;
    int least = ARGUMENT_LIMIT, most = -1;
    EACH_OVERLOAD(row, first) {
        Signature signature = signature_of(row);
        if (!signature.result == is_statement) {
            least = signature.least < least ? signature.least : least;
            most = signature.most > most ? signature.most : most;
        }
    }
    if (!first && compiler->dialect->has_subs)
        return mistake(compiler, ERROR_UNDEFINED_FUNCTION, "there is no sub or built-in named %s",
                       name);
    if (most < 0)
        return mistake(compiler, ERROR_SYNTAX,
                       is_statement ? "%s cannot start a statement" : "%s gives no value", name);
    ErrorCode error = !count && is_statement && compiler->dialect->errors_wait
                          ? ERROR_MISSING_OPERAND
                          : ERROR_SYNTAX;
    if (least < most)
        return mistake(compiler, error, "%s takes %d to %d arguments, not %d", name, least, most,
                       count);
    return mistake(compiler, error, "%s takes %d argument%s, not %d", name, most,
                   most == 1 ? "" : "s", count);
}

static bool fits_first(const Compiler *compiler, const Builtin *row, Operand first) {
    Type declared = type_of_letter(*signature_of(row).letters);
    return !declared || is_text(apparent_type(compiler, first)) == is_text(declared);
}

// The first argument tells GW-BASIC which form of a built-in is meant, as in INSTR.
static const Builtin *form_meant(const Compiler *compiler, const Node *call, Operand first) {
    const Builtin *form = find_builtin(compiler, call->keyword);
    EACH_OVERLOAD(row, form)
    if (fits_first(compiler, row, first))
        return row;
    return form;
}

bool means_other_form(const Compiler *compiler, const Node *call, const Builtin *row,
                      Operand first) {
    return !fits_first(compiler, row, first) &&
           fits_first(compiler, form_meant(compiler, call, first), first);
}

static void check_argument(Compiler *compiler, const Builtin *row, int index, Operand value) {
    Signature signature = signature_of(row);
    bool from_one = !index && KEYWORD_IS_ONE_OF(row->keyword, KEYWORD_INSTR, KEYWORD_INPUT_TEXT,
                                                HIDDEN_KEY_DEFINE);
    value = convert(compiler, value, type_of_letter(signature.letters[index]));
    if (value.type == TYPE_INTEGER)
        emit(compiler, OP_REQUIRE, value.slot, from_one, UINT8_MAX);
    else if (value.type == TYPE_SINGLE && !signature.result)
        call_builtin(compiler, HIDDEN_ADDRESS, 1, &value);
}

// Before the original finds that a call is malformed, it has taken the arguments so far as bytes,
// addresses and strings. But a function looks at its only argument, a first string and what
// STRING$ repeats only behind the bracket or comma that follows.
static void check_arguments(Compiler *compiler, const Node *call) {
    const Builtin *row = find_builtin(compiler, call->keyword);
    int index = 0;
    for (const Node *node = call->child; node && row && index < signature_of(row).most;
         node = node->next) {
        Operand value =
            node->kind == NODE_OMITTED ? NO_OPERAND : compile_expression(compiler, node, TYPE_NONE);
        if (!index)
            row = form_meant(compiler, call, value);
        Signature signature = signature_of(row);
        bool waits = signature.result &&
                     (signature.most == 1 || (!call->child->next && *signature.letters == 's') ||
                      (index && row->keyword == KEYWORD_STRING));
        if (!waits)
            check_argument(compiler, row, index, value);
        index++;
    }
}

Operand refuse_call(Compiler *compiler, const Node *call, bool is_statement) {
    if (compiler->dialect->errors_wait)
        check_arguments(compiler, call);
    point_at(compiler, call);
    return call->whole == CUT_SHORT
               ? NO_OPERAND
               : explain_misuse(compiler, call, node_child_count(call), is_statement);
}
