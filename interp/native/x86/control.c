#include "native/x86/control.h"

#include "native/control_flow.h"
#include "native/loop_stack.h"
#include "native/selection.h"
#include "native/x86/floats.h"
#include "native/x86/generate.h"
#include "native/x86/integers.h"
#include "native/x86/operands.h"
#include "native/x86/registers.h"

// Templates for GW-BASIC's FOR and NEXT. A step of zero is left to the VM.

#define LOOP(member) FIELD_AT(TOP, Frame, member)

// Walks down the open loops until RAX is the step's own, or else goes to the label. It does so too
// at another loop with the same counter, if that matters.
static void search_loops(Generator *gen, int missing, bool counter_matters) {
    Assembler *out = gen->out;
    const Instruction *code = &gen->step->code;
    int again = x86_label(out), start = x86_label(out);
    x86(out, WIDE | X86_LOAD, RAX, direct(TOP));
    x86_jump(out, ALWAYS, start);
    x86_bind(out, again);
    if (counter_matters) {
        x86_immediate(out, X86_CMP, FIELD_AT(RAX, Frame, counter), vreg_of(gen, code->a)->slot);
        x86_jump(out, EQUAL, missing);
    }
    x86(out, WIDE | X86_SUB, RAX, immediate(FRAME));
    x86_bind(out, start);
    x86(out, X86_LOAD, RCX, FIELD_AT(RAX, Frame, tag));
    x86(out, X86_TEST, RCX, direct(RCX));
    x86_jump(out, NOT_GREATER, missing);
    x86(out, X86_CMP, RCX, immediate(code->e));
    x86_jump(out, UNEQUAL, again);
}

// Leaves for the VM unless another frame fits on the stack.
static void check_room(Generator *gen) {
    x86(gen->out, WIDE | X86_CMP, TOP, fixed_place(gen, &gen->state->frame_limit));
    x86_jump(gen->out, NOT_BELOW, side_exit(gen));
}

static void push_loop(Generator *gen) {
    Assembler *out = gen->out;
    const Instruction *code = &gen->step->code;
    int fresh = x86_label(out);
    check_room(gen);
    if (!loop_stack_is_closed(gen->plan, gen->step)) {
        search_loops(gen, fresh, false);
        x86(out, WIDE | X86_LEA, TOP, at(RAX, -FRAME));
    }
    x86_bind(out, fresh);
    x86(out, WIDE | X86_ADD, TOP, immediate(FRAME));
    x86_immediate(out, X86_LOAD, LOOP(tag), code->e);
    x86_immediate(out, X86_LOAD, LOOP(counter), vreg_of(gen, code->a)->slot);
}

static void record_range(Generator *gen) {
    const Instruction *code = &gen->step->code;
    if (is_held_as_float(vreg_of(gen, code->b)) || is_held_as_float(vreg_of(gen, code->c))) {
        load_float_into(gen, XMM0, code->b, KIND_SINGLE);
        load_float_into(gen, XMM1, code->c, KIND_SINGLE);
        x86(gen->out, WIDE | X86_LOAD, RDI, direct(TOP));
        call_c(gen, (CFunction *)frame_set_single_range);
        reload(gen, code->a);
        return;
    }
    store_as(gen, LOOP(whole_limit), code->b, KIND_INTEGER);
    store_as(gen, LOOP(whole_step), code->c, KIND_INTEGER);
    if (code->op == OP_FOR_F) {
        store_as(gen, LOOP(limit), code->b, KIND_SINGLE);
        store_as(gen, LOOP(step), code->c, KIND_SINGLE);
    }
}

static bool counts_in_floats(const Generator *gen) {
    return is_held_as_float(vreg_of(gen, gen->step->code.a));
}

// Sets the flags as the loop's step compares with zero, and returns the condition for negative.
static Condition test_step(Generator *gen) {
    if (!counts_in_floats(gen)) {
        x86_immediate(gen->out, X86_CMP, LOOP(whole_step), 0);
        return LESS;
    }
    x86(gen->out, SSE_XOR, XMM1, direct(XMM1));
    x86(gen->out, SSE_COMPARE_SINGLE, XMM1, LOOP(step));
    return ABOVE;
}

static void jump_if_in_range(Generator *gen, Register counter, int direction, int label) {
    Assembler *out = gen->out;
    Range last = gen->step->last;
    if (!direction) {
        int downwards = x86_label(out), done = x86_label(out);
        x86_jump(out, test_step(gen), downwards);
        jump_if_in_range(gen, counter, 1, label);
        x86_jump(out, ALWAYS, done);
        x86_bind(out, downwards);
        jump_if_in_range(gen, counter, -1, label);
        x86_bind(out, done);
    } else if (counts_in_floats(gen)) {
        x86(out, SSE_COMPARE_SINGLE, counter, LOOP(limit));
        x86_jump(out, direction > 0 ? NOT_ABOVE : NOT_BELOW, label);
    } else {
        x86(out, X86_CMP, counter,
            last.low == last.high ? immediate((int32_t)last.low) : LOOP(whole_limit));
        x86_jump(out, direction > 0 ? NOT_GREATER : NOT_LESS, label);
    }
}

static Register counter_in_register(Generator *gen) {
    int counter = gen->step->code.a;
    return counts_in_floats(gen) ? float_in_register(gen, counter, KIND_SINGLE, XMM0)
                                 : in_register(gen, counter, RAX);
}

// Leaving with the frame pushed does no harm: a FOR that is run again replaces its frame.
static void write_for(Generator *gen) {
    Assembler *out = gen->out;
    const Step *step = gen->step;
    bool is_guessed_whole = vreg_of(gen, step->code.a)->is_whole;
    int direction = direction_of(gen->plan, step), body = x86_label(out);
    push_loop(gen);
    record_range(gen);
    if (!direction) {
        test_step(gen);
        x86_jump(out, EQUAL, guard_exit(gen, is_guessed_whole ? GUARDS_VARIABLE : GUARDS_NOTHING));
    }
    if (is_guessed_whole)
        check_limit(gen, LOOP(whole_limit), 0);
    if (step->code.d != NO_ADDRESS) {
        jump_if_in_range(gen, counter_in_register(gen), direction, body);
        x86(out, WIDE | X86_SUB, TOP, immediate(FRAME));
        x86_jump(out, ALWAYS, target_label(gen));
    }
    x86_bind(out, body);
}

// Loops that were jumped out of lie above it.
static void find_loop(Generator *gen) {
    Assembler *out = gen->out;
    const Instruction *code = &gen->step->code;
    int buried = x86_label(out), found = x86_label(out);
    x86_immediate(out, X86_CMP, LOOP(tag), code->e);
    x86_jump(out, UNEQUAL, code->d == NEXT_LATEST ? side_exit(gen) : buried);
    x86_bind(out, found);
    begin_cold(gen, buried);
    search_loops(gen, side_exit(gen), code->d == NEXT_BY_COUNTER);
    x86(out, WIDE | X86_LOAD, TOP, direct(RAX));
    end_cold(gen, found);
}

// An integer counter cannot overflow within the range, so it is checked only after the loop.
static void step_integer(Generator *gen, int direction) {
    Assembler *out = gen->out;
    const Step *step = gen->step;
    Place stride = direction ? place_of(gen, step->code.b) : LOOP(whole_step);
    Place home = slot_place(vreg_of(gen, step->code.a));
    Register counter = counter_in_register(gen);
    x86(out, X86_ADD, counter, stride);
    x86(out, X86_STORE, counter, home);
    jump_if_in_range(gen, counter, direction, target_label(gen));
    if (!needs_check(step))
        return;
    int overflowed = x86_label(out);
    jump_unless_within(gen, direct(counter), step->unchecked, step->limit, overflowed);

    begin_cold(gen, overflowed);
    x86(out, X86_SUB, counter, stride);
    x86(out, X86_STORE, counter, home);
    end_cold(gen, guard_exit(gen, step->guard));
}

static void write_next(Generator *gen) {
    const Step *step = gen->step;
    int direction = direction_of(gen->plan, step);
    if (step->top_frame != step->code.e)
        find_loop(gen);
    if (!direction) {
        test_step(gen);
        x86_jump(gen->out, EQUAL, side_exit(gen));
    }
    if (counts_in_floats(gen)) {
        Register counter = add_to_single(gen, counter_in_register(gen), LOOP(step));
        finish_float(gen, counter);
        jump_if_in_range(gen, counter, direction, target_label(gen));
    } else {
        step_integer(gen, direction);
    }
    x86(gen->out, WIDE | X86_SUB, TOP, immediate(FRAME));
}

// Templates for jumps and calls. A call pushes the VM's frame, and makes a real call as well, so
// that the processor can predict the return.

static void write_branch(Generator *gen) {
    const Instruction *code = &gen->step->code;
    Kind kind = (code->op - OP_IF_EQ_I) % 4;
    Relation relation = (code->op - OP_IF_EQ_I) / 4;
    Condition condition =
        is_float_kind(kind)
            ? compare_floats(gen, code->a, code->b, kind, relation)
            : compare_integers(gen, code->a, code->b, width_for(gen->step->source), relation);
    x86_jump(gen->out, condition, target_label(gen));
}

static void write_count(Generator *gen) {
    const Instruction *code = &gen->step->code;
    Register counter = in_register(gen, code->a, RAX);
    x86(gen->out, X86_ADD, counter, place_of(gen, code->b));
    finish_integer(gen, counter);
    int wrapped = x86_label(gen->out);
    if (!is_within(sum_of(gen->step->operands[0], gen->step->operands[1]), ANY_INTEGER))
        x86_jump(gen->out, OVERFLOWED, wrapped);
    x86(gen->out, X86_CMP, counter, place_of(gen, code->c));
    x86_jump(gen->out, NOT_GREATER, target_label(gen));
    x86_bind(gen->out, wrapped);
}

// Whether nothing but returns follow. Their frames stay for the VM, and the last real caller drops
// them all at once.
static bool is_tail_call(const Plan *plan, const Step *step) {
    int next = step->code.op == OP_CALL ? step->next : OUTSIDE;
    for (; next != OUTSIDE && step_at(plan, next)->code.op == OP_LEAVE;
         next = step_at(plan, next)->target)
        if (!step_at(plan, next)->is_inlined)
            return true;
    return false;
}

static void write_call(Generator *gen) {
    Assembler *out = gen->out;
    const Step *step = gen->step;
    bool is_gosub = step->code.op == OP_GOSUB;
    bool is_jump = step->is_inlined || is_tail_call(gen->plan, step);
    check_room(gen);
    if (!is_jump) // this also keeps the stack aligned to 16 bytes, as C wants it
        x86_push(out, TOP);
    x86(out, WIDE | X86_ADD, TOP, immediate(step->frames * FRAME));
    x86_immediate(out, X86_LOAD, FIELD_AT(TOP, Frame, tag), is_gosub ? FRAME_GOSUB : FRAME_BOTTOM);
    x86_immediate(out, X86_LOAD, FIELD_AT(TOP, Frame, resume),
                  address_after(gen->plan, step->address));
    if (step->is_inlined) {
        continue_at(gen, step->target);
    } else if (is_jump) {
        x86_jump(out, ALWAYS, target_label(gen));
    } else {
        x86_call(out, target_label(gen));
        x86_pop(out, TOP);
    }
}

// Loops that are still open end here.
static void write_return(Generator *gen) {
    Assembler *out = gen->out;
    const Step *step = gen->step;
    int loops = step->code.op == OP_RETURN ? loop_stack_depth(gen->plan, step) : 0;
    int popped = (loops > 0 ? loops : 0) + (step->is_inlined ? step->frames : 0);
    if (loops < 0) {
        int search = x86_label(out);
        x86(out, WIDE | X86_LEA, RAX, at(TOP, FRAME));
        x86_bind(out, search);
        x86(out, WIDE | X86_SUB, RAX, immediate(FRAME));
        x86_immediate(out, X86_CMP, FIELD_AT(RAX, Frame, tag), FRAME_GOSUB);
        x86_jump(out, GREATER, search);
        x86_jump(out, LESS, side_exit(gen));
        x86(out, WIDE | X86_LOAD, TOP, direct(RAX));
    }
    if (popped)
        x86(out, WIDE | X86_SUB, TOP, immediate(popped * FRAME));
    if (step->is_inlined)
        continue_at(gen, step->target);
    else
        x86_return(out);
}

static Place saved_value(const Instruction *code) {
    return at(TOP, (1 + code->b) * FRAME);
}

bool write_control_step(Generator *gen) {
    const Step *step = gen->step;
    const Instruction *code = &step->code;
    // clang-format off
    switch (code->op) {
    case OP_JUMP: continue_at(gen, target_label(gen)); break;
    case OP_WATCH: return control_flow_skips_watch(gen->plan, step);
    case OP_COUNT_UP: write_count(gen); break;
    case OP_FOR_H: case OP_FOR_F: write_for(gen); break;
    case OP_NEXT_H: case OP_NEXT_F: write_next(gen); break;
    case OP_GOSUB: case OP_CALL: write_call(gen); break;
    case OP_RETURN: case OP_LEAVE: write_return(gen); break;
    case OP_SAVE_32: case OP_SAVE_64: store_as(gen, saved_value(code), code->a, step->source); break;
    case OP_RESTORE_32: case OP_RESTORE_64: fetch_result(gen, saved_value(code)); break;
    case OP_BUILTIN: case OP_BUILTIN_S: write_builtin(gen); break;
    default:
        if (code->op < OP_IF_EQ_I || code->op > OP_IF_LE_D)
            return false;
        write_branch(gen);
    }
    // clang-format on
    return true;
}
