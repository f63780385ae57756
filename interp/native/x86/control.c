// Templates for jumps and calls. A call pushes the VM's frame, and makes a real call as well, so
// that the processor can predict the return.
#include "native/x86/generator.h"

void check_room(Generator *generator) {
    x86(generator->out, WIDE | X86_CMP, TOP,
        fixed_place(generator, &generator->anchor->frame_limit));
    x86_jump(generator->out, NOT_BELOW, to_vm(generator));
}

static void write_branch(Generator *generator) {
    const Instruction *code = &generator->step->code;
    Kind kind = (code->op - OP_IF_EQ_I) % 4;
    Relation relation = (code->op - OP_IF_EQ_I) / 4;
    Condition condition =
        is_float_kind(kind)
            ? compare_floats(generator, code->a, code->b, kind, relation)
            : compare_integers(generator, code->a, code->b, kind == KIND_WIDE ? WIDE : 0, relation);
    x86_jump(generator->out, condition, target_label(generator));
}

static void write_count(Generator *generator) {
    const Instruction *code = &generator->step->code;
    Register counter = in_register(generator, code->a, RAX);
    x86(generator->out, X86_ADD, counter, place_of(generator, code->b));
    finish_integer(generator, counter);
    int wrapped = x86_label(generator->out);
    if (!is_within(sum_of(generator->step->operands[0], generator->step->operands[1]), ANY_INTEGER))
        x86_jump(generator->out, OVERFLOWED, wrapped);
    x86(generator->out, X86_CMP, counter, place_of(generator, code->c));
    x86_jump(generator->out, NOT_GREATER, target_label(generator));
    x86_bind(generator->out, wrapped);
}

static void write_call(Generator *generator) {
    Assembler *out = generator->out;
    const Step *step = generator->step;
    bool is_gosub = step->code.op == OP_GOSUB;
    Place frames = immediate(step->frames * FRAME);
    check_room(generator);
    x86(out, WIDE | X86_ADD, TOP, frames);
    if (is_gosub)
        x86_immediate(out, X86_LOAD, FIELD_AT(TOP, Frame, tag), FRAME_GOSUB);
    x86_immediate(out, X86_LOAD, FIELD_AT(TOP, Frame, resume),
                  address_after(generator->plan, step->address));
    if (step->is_inlined) {
        continue_at(generator, step->target);
        return;
    }
    if (generator->plan->calls_out) // C wants the stack aligned to 16 bytes
        x86_push(out, RAX);
    x86_call(out, target_label(generator));
    if (generator->plan->calls_out)
        x86_pop(out, RAX);
    x86(out, WIDE | X86_SUB, TOP, frames);
}

// Loops that are still open end here.
static void write_return(Generator *generator) {
    Assembler *out = generator->out;
    const Step *step = generator->step;
    int loops = step->code.op == OP_RETURN ? loops_above_gosub(generator->plan, step) : 0;
    int popped = (loops > 0 ? loops : 0) + (step->is_inlined ? step->frames : 0);
    if (loops < 0) {
        int search = x86_label(out);
        x86(out, WIDE | X86_LEA, RAX, at(TOP, FRAME));
        x86_bind(out, search);
        x86(out, WIDE | X86_SUB, RAX, immediate(FRAME));
        x86_immediate(out, X86_CMP, FIELD_AT(RAX, Frame, tag), FRAME_GOSUB);
        x86_jump(out, GREATER, search);
        x86_jump(out, LESS, to_vm(generator));
        x86(out, WIDE | X86_LOAD, TOP, direct(RAX));
    }
    if (popped)
        x86(out, WIDE | X86_SUB, TOP, immediate(popped * FRAME));
    if (step->is_inlined)
        continue_at(generator, step->target);
    else
        x86_return(out);
}

static Place saved_value(const Instruction *code) {
    return at(TOP, (1 + code->b) * FRAME);
}

bool write_control_step(Generator *generator) {
    const Step *step = generator->step;
    const Instruction *code = &step->code;
    // clang-format off
    switch (code->op) {
    case OP_JUMP: continue_at(generator, target_label(generator)); break;
    case OP_COUNT_UP: write_count(generator); break;
    case OP_FOR_H: case OP_FOR_F: write_for(generator); break;
    case OP_NEXT_H: case OP_NEXT_F: write_next(generator); break;
    case OP_GOSUB: case OP_CALL: write_call(generator); break;
    case OP_RETURN: case OP_LEAVE: write_return(generator); break;
    case OP_SAVE_32: case OP_SAVE_64: store_as(generator, saved_value(code), code->a, step->source); break;
    case OP_RESTORE_32: case OP_RESTORE_64: fetch_result(generator, saved_value(code)); break;
    case OP_BUILTIN: case OP_BUILTIN_S: write_builtin(generator); break;
    default:
        if (code->op < OP_IF_EQ_I || code->op > OP_IF_LE_D)
            return false;
        write_branch(generator);
    }
    // clang-format on
    return true;
}
