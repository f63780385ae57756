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

// The block that makes a routine's one real call of itself, if it calls nothing else but by tail
// calls. Such recursion runs deep, where the processor no longer predicts a return. So it becomes a
// loop that pushes only the base. Any other caller pushes zero on top of its return address.
static const Block *only_recursion(const Graph *graph, int routine) {
    const Block *found = NULL;
    EACH_BLOCK (block, graph->blocks) {
        if (block->routine != routine)
            continue;
        LIST_EACH (Step, step, block->steps)
            if (step_calls_c(graph, step))
                return NULL;
        if (!ends_in_call(block) || last_step(block)->code.c)
            continue;
        if (found || block->target->routine != routine)
            return NULL;
        found = block;
    }
    return found;
}

const Block *block_after(const Graph *graph, const Block *block) {
    const Step *last = last_step(block);
    if (op_of(last) == OP_CALL && (last->code.c || only_recursion(graph, block->routine) == block))
        return block->target;
    const Block *call = op_of(last) == OP_RETURN ? only_recursion(graph, block->routine) : NULL;
    return (call ? call : block)->next;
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
    const Block *target = gen->block->target;
    const Block *recursion = only_recursion(gen->graph, target->routine);
    if (code->c || recursion == gen->block)
        return;
    int label = recursion ? x86_label(out) : target->index;
    x86_call(out, label);
    x86_pop(out, BASE);
    if (recursion) {
        begin_cold(gen, label);
        x86_push_zero(out);
        end_cold(gen, target->index);
    }
}

static void write_return(Generator *gen) {
    Assembler *out = gen->out;
    if (only_recursion(gen->graph, gen->block->routine)) {
        int outermost = x86_label(out);
        x86_pop(out, BASE);
        x86(out, WIDE | X86_TEST, BASE, direct(BASE));
        x86_jump(out, EQUAL, outermost);
        begin_cold(gen, outermost);
    }
    x86_return(out);
    out->section = SECTION_HOT;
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
