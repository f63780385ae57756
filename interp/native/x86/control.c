#include "native/x86/control.h"

#include "base/process.h"
#include "native/x86/calls.h"
#include "native/x86/exits.h"
#include "native/x86/floats.h"
#include "native/x86/integers.h"
#include "native/x86/operands.h"
#include "native/x86/strings.h"

bool is_test(const Step *step) {
    return (op_of(step) >= OP_IF_EQ_I && op_of(step) <= OP_IF_NE_S) || op_of(step) == OP_COUNT_UP;
}

static Condition write_count(Generator *gen) {
    const Step *step = gen->step;
    Register counter = in_register(gen, step->code.a, RAX);
    x86(gen->out, X86_ADD, counter, place_of(gen, step->code.b));
    finish_integer(gen, counter);
    if (!is_within(sum_of(step->operands[0], step->operands[1]), ANY_INTEGER))
        x86_jump(gen->out, OVERFLOWED, way_to(gen, gen->block->next));
    x86(gen->out, X86_CMP, counter, place_of(gen, step->code.c));
    return NOT_GREATER;
}

Condition write_test(Generator *gen) {
    const Instruction *code = &gen->step->code;
    Kind kind = (code->op - OP_IF_EQ_I) % 4;
    Relation relation = (code->op - OP_IF_EQ_I) / 4;
    if (code->op == OP_COUNT_UP)
        return write_count(gen);
    if (code->op >= OP_IF_EQ_S)
        return compare_strings_for_equality(gen) ^ (code->op == OP_IF_NE_S);
    return is_float_kind(kind)
               ? compare_floats(gen, code->a, code->b, kind, relation)
               : compare_integers(gen, code->a, code->b, width_for(gen->step->source), relation);
}

static void write_poll(Generator *gen) {
    x86_immediate(gen->out, X86_CMP, fixed_place(gen, &pending_signal, RAX), 0);
    x86_jump(gen->out, UNEQUAL, side_exit(gen));
    if (gen->graph->machine->code->watched) {
        x86_immediate(gen->out, X86_SUB, STATE(turns_left), 1);
        x86_jump(gen->out, NEGATIVE, side_exit(gen));
    }
}

// The block that makes a routine's one real call of itself, or NULL if there are more or none. Such
// recursion runs deep, where the processor no longer predicts a return. So that call is a jump,
// with zero for a return address, and the returns test for that.
static const Block *only_recursion(const Graph *graph, int routine) {
    const Block *found = NULL;
    EACH_BLOCK (block, graph->blocks)
        if (ends_in_call(block) && block->next && block->routine == routine &&
            block->target->routine == routine) {
            if (found)
                return NULL;
            found = block;
        }
    return found;
}

// The push also keeps the stack aligned. The frames of tail calls stay for the VM to count, until
// the last real caller drops them all at once.
static void write_call(Generator *gen) {
    Assembler *out = gen->out;
    const Instruction *code = &gen->step->code;
    if (!code->c)
        write_poll(gen);
    x86(out, WIDE | X86_CMP, BASE, STATE(frame_limit));
    x86_jump(out, NOT_BELOW, side_exit(gen));
    if (!code->c)
        x86_push(out, BASE);
    x86(out, WIDE | X86_ADD, BASE,
        immediate(frame_at(gen->graph, code->b)->depth * (int)sizeof(Frame)));
    x86_immediate(out, X86_LOAD, FIELD_AT(BASE, Frame, tag), code->b);
    const Block *block = gen->block;
    bool is_only = only_recursion(gen->graph, block->routine) == block;
    if (is_only)
        x86_push_zero(out);
    if (code->c || is_only)
        x86_jump(out, ALWAYS, block->target->index);
    else
        x86_call(out, block->target->index);
    if (is_only) {
        x86_bind(out, gen->return_labels + block->routine);
        x86_pop(out, RAX);
    }
    if (!code->c)
        x86_pop(out, BASE);
}

static void write_return(Generator *gen) {
    if (only_recursion(gen->graph, gen->block->routine)) {
        x86_immediate(gen->out, WIDE | X86_CMP, at(RSP, 0), 0);
        x86_jump(gen->out, EQUAL, gen->return_labels + gen->block->routine);
    }
    x86_return(gen->out);
}

bool write_control_step(Generator *gen) {
    const Instruction *code = &gen->step->code;
    // clang-format off
    switch (op_of(gen->step)) {
    case OP_LABEL: break;
    case OP_POLL: write_poll(gen); break;
    case OP_EXIT: x86_jump(gen->out, ALWAYS, side_exit(gen)); break;
    case OP_CALL: write_call(gen); break;
    case OP_RETURN: write_return(gen); break;
    case OP_SAVE_32: case OP_SAVE_64: store_as_held(gen, at(BASE, code->b), code->a); break;
    case OP_RESTORE_32: case OP_RESTORE_64: fetch_result(gen, at(BASE, code->b)); break;
    case OP_BUILTIN: case OP_BUILTIN_S: write_builtin(gen); break;
    default: return false;
    }
    // clang-format on
    return true;
}
