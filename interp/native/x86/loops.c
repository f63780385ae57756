// Templates for GW-BASIC's FOR and NEXT. A step of zero is left to the VM.
#include "native/x86/generator.h"

#define LOOP(member) FIELD_AT(TOP, Frame, member)

// Walks down the open loops until RAX is the step's own, or else goes to the label. It does so too
// at another loop with the same counter, if that matters.
static void search_loops(Generator *generator, int missing, bool counter_matters) {
    Assembler *out = generator->out;
    const Instruction *code = &generator->step->code;
    int again = x86_label(out), start = x86_label(out);
    x86(out, WIDE | X86_LOAD, RAX, direct(TOP));
    x86_jump(out, ALWAYS, start);
    x86_bind(out, again);
    if (counter_matters) {
        x86_immediate(out, X86_CMP, FIELD_AT(RAX, Frame, counter),
                      cell_of(generator, code->a)->slot);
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

static void push_loop(Generator *generator) {
    Assembler *out = generator->out;
    const Instruction *code = &generator->step->code;
    int fresh = x86_label(out);
    check_room(generator);
    if (!opens_fresh_loop(generator->plan, generator->step)) {
        search_loops(generator, fresh, false);
        x86(out, WIDE | X86_LEA, TOP, at(RAX, -FRAME));
    }
    x86_bind(out, fresh);
    x86(out, WIDE | X86_ADD, TOP, immediate(FRAME));
    x86_immediate(out, X86_LOAD, LOOP(tag), code->e);
    x86_immediate(out, X86_LOAD, LOOP(counter), cell_of(generator, code->a)->slot);
}

static void record_range(Generator *generator) {
    const Instruction *code = &generator->step->code;
    if (is_held_as_float(cell_of(generator, code->b)) ||
        is_held_as_float(cell_of(generator, code->c))) {
        load_float_into(generator, XMM0, code->b, KIND_SINGLE);
        load_float_into(generator, XMM1, code->c, KIND_SINGLE);
        x86(generator->out, WIDE | X86_LOAD, RDI, direct(TOP));
        call_c(generator, (CFunction *)frame_set_single_range);
        reload(generator, code->a);
        return;
    }
    store_as(generator, LOOP(whole_limit), code->b, KIND_INTEGER);
    store_as(generator, LOOP(whole_step), code->c, KIND_INTEGER);
    if (code->op == OP_FOR_F) {
        store_as(generator, LOOP(limit), code->b, KIND_SINGLE);
        store_as(generator, LOOP(step), code->c, KIND_SINGLE);
    }
}

static bool counts_in_floats(const Generator *generator) {
    return is_held_as_float(cell_of(generator, generator->step->code.a));
}

// Sets the flags as the loop's step compares with zero, and returns the condition for negative.
static Condition test_step(Generator *generator) {
    if (!counts_in_floats(generator)) {
        x86_immediate(generator->out, X86_CMP, LOOP(whole_step), 0);
        return LESS;
    }
    x86(generator->out, SSE_XOR, XMM1, direct(XMM1));
    x86(generator->out, SSE_COMPARE_SINGLE, XMM1, LOOP(step));
    return ABOVE;
}

static void jump_if_in_range(Generator *generator, Register counter, int direction, int label) {
    Assembler *out = generator->out;
    Range last = generator->step->last;
    if (!direction) {
        int downwards = x86_label(out), done = x86_label(out);
        x86_jump(out, test_step(generator), downwards);
        jump_if_in_range(generator, counter, 1, label);
        x86_jump(out, ALWAYS, done);
        x86_bind(out, downwards);
        jump_if_in_range(generator, counter, -1, label);
        x86_bind(out, done);
    } else if (counts_in_floats(generator)) {
        x86(out, SSE_COMPARE_SINGLE, counter, LOOP(limit));
        x86_jump(out, direction > 0 ? NOT_ABOVE : NOT_BELOW, label);
    } else {
        x86(out, X86_CMP, counter,
            last.low == last.high ? immediate((int32_t)last.low) : LOOP(whole_limit));
        x86_jump(out, direction > 0 ? NOT_GREATER : NOT_LESS, label);
    }
}

static Register counter_in_register(Generator *generator) {
    int counter = generator->step->code.a;
    return counts_in_floats(generator) ? float_in_register(generator, counter, KIND_SINGLE, XMM0)
                                       : in_register(generator, counter, RAX);
}

static bool is_never_empty(const Step *step, int direction) {
    Range first = step->operands[0], last = step->operands[1];
    return direction > 0 ? first.high <= last.low : direction < 0 && first.low >= last.high;
}

// Leaving with the frame pushed does no harm: a FOR that is run again replaces its frame.
void write_for(Generator *generator) {
    Assembler *out = generator->out;
    const Step *step = generator->step;
    bool is_guessed_whole = cell_of(generator, step->code.a)->is_whole;
    int direction = direction_of(generator->plan, step), body = x86_label(out);
    push_loop(generator);
    record_range(generator);
    if (!direction) {
        test_step(generator);
        x86_jump(out, EQUAL,
                 to_vm_blaming(generator, is_guessed_whole ? BLAME_VARIABLE : BLAME_NOTHING));
    }
    if (is_guessed_whole)
        check_limit(generator, LOOP(whole_limit));
    if (step->code.d != NO_ADDRESS && !is_never_empty(step, direction)) {
        jump_if_in_range(generator, counter_in_register(generator), direction, body);
        x86(out, WIDE | X86_SUB, TOP, immediate(FRAME));
        x86_jump(out, ALWAYS, target_label(generator));
    }
    x86_bind(out, body);
}

// Loops that were jumped out of lie above it.
static void find_loop(Generator *generator) {
    Assembler *out = generator->out;
    const Instruction *code = &generator->step->code;
    int buried = x86_label(out), found = x86_label(out);
    x86_immediate(out, X86_CMP, LOOP(tag), code->e);
    x86_jump(out, UNEQUAL, code->d == NEXT_LATEST ? to_vm(generator) : buried);
    x86_bind(out, found);
    begin_cold(generator, buried);
    search_loops(generator, to_vm(generator), code->d == NEXT_BY_COUNTER);
    x86(out, WIDE | X86_LOAD, TOP, direct(RAX));
    end_cold(generator, found);
}

// An integer counter cannot overflow within the range, so it is checked only behind the loop.
static void step_integer(Generator *generator, int direction) {
    Assembler *out = generator->out;
    const Step *step = generator->step;
    Place stride = direction ? place_of(generator, step->code.b) : LOOP(whole_step);
    Place home = slot_place(cell_of(generator, step->code.a));
    Register counter = counter_in_register(generator);
    x86(out, X86_ADD, counter, stride);
    x86(out, X86_STORE, counter, home);
    jump_if_in_range(generator, counter, direction, target_label(generator));
    if (!needs_check(step))
        return;
    int overflowed = x86_label(out);
    jump_unless_within(generator, direct(counter), step->reach, step->limit, overflowed);

    begin_cold(generator, overflowed);
    x86(out, X86_SUB, counter, stride);
    x86(out, X86_STORE, counter, home);
    end_cold(generator, to_vm_blaming(generator, step->blame));
}

void write_next(Generator *generator) {
    const Step *step = generator->step;
    int direction = direction_of(generator->plan, step);
    if (step->top_frame != step->code.e)
        find_loop(generator);
    if (!direction) {
        test_step(generator);
        x86_jump(generator->out, EQUAL, to_vm(generator));
    }
    if (counts_in_floats(generator)) {
        Register counter = counter_in_register(generator);
        x86(generator->out, SCALAR_SINGLE | SSE_ADD, counter, LOOP(step));
        finish_float(generator, counter);
        jump_if_in_range(generator, counter, direction, target_label(generator));
    } else {
        step_integer(generator, direction);
    }
    x86(generator->out, WIDE | X86_SUB, TOP, immediate(FRAME));
}
