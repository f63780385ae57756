#include "vm/stack.h"

#include <math.h>

#include "runtime/arithmetic.h"

void stack_reserve(Stack *stack, Runtime *runtime, int most_saves, size_t frames) {
    size_t used = stack->bottom ? (size_t)(stack->top - stack->bottom) : 0,
           spare = 2 * (size_t)most_saves + 4;
    if (used >= STACK_LIMIT)
        runtime_raise(runtime, ERROR_OUT_OF_MEMORY,
                      "calls are nested too deeply: the stack holds %d entries", STACK_LIMIT);
    size_t room = MIN(used * 2 + frames, STACK_LIMIT);
    if (!stack->bottom || room + spare > stack->capacity) {
        stack->bottom = runtime_resize(runtime, stack->bottom, stack->capacity * sizeof(Frame),
                                       (room + spare) * sizeof(Frame));
        stack->capacity = room + spare;
    }
    stack->bottom->tag = FRAME_BOTTOM;
    stack->top = stack->bottom + used;
    stack->limit = stack->bottom + room;
}

void stack_clear(Stack *stack) {
    stack->top = stack->bottom;
}

void stack_free(Stack *stack, Runtime *runtime) {
    runtime_resize(runtime, stack->bottom, stack->capacity * sizeof(Frame), 0);
}

void frame_set_single_range(Frame *frame, float limit, float step) {
    const float far = 0x1p30F; // beyond every whole counter
    float near = limit > far ? far : limit < -far ? -far : limit;
    int32_t cut = (int32_t)near;
    frame->limit = limit;
    frame->step = step;
    frame->whole_limit = step < 0 ? cut + ((float)cut < near) : cut - ((float)cut > near);
    frame->whole_step = fabsf(step) < 0x1p24F && step == (float)(int32_t)step ? (int32_t)step : 0;
}

Frame *stack_find_loop(Frame *top, Pairing pairing, const Instruction *next) {
    bool paired = next->op != OP_NEXT_ANY;
    NextSearch search = paired               ? (NextSearch)next->d
                        : next->a == NO_SLOT ? NEXT_LATEST
                                             : NEXT_BY_COUNTER;
    int text = paired ? loop_statement(next->e) : -1;
    Frame *frame = top;
    while (frame->tag > 0 && search != NEXT_LATEST &&
           (search == NEXT_BY_COUNTER ? frame->counter != next->a
                                      : loop_statement(frame->tag) != text))
        frame--;
    if (pairing == PAIR_BY_TEXT)
        return frame->tag > 0 && loop_statement(frame->tag) == text ? frame : NULL;
    if (frame->tag <= 0 && search == NEXT_BY_TEXT)
        frame = top;
    return frame->tag > 0 ? frame : NULL;
}

static bool step_is_last(Runtime *runtime, const Frame *frame) {
    Value *counter = &runtime->variables.values.items[frame->counter];
    if (runtime->variables.slots.items[frame->counter].type == TYPE_SINGLE) {
        counter->single = single_in_range(
            runtime, single_sum(has_microsoft_operators(runtime), counter->single, frame->step));
        return is_beyond(counter->single, frame->limit, frame->step);
    }
    counter->integer = narrowed(runtime, counter->integer + frame->whole_step);
    return is_beyond((float)counter->integer, (float)frame->whole_limit, (float)frame->whole_step);
}

int stack_next(Stack *stack, Runtime *runtime, const Code *code, const Instruction *next) {
    Frame *frame = stack_find_loop(stack->top, runtime->dialect->pairing, next);
    if (!frame)
        runtime_raise(runtime, ERROR_NEXT_WITHOUT_FOR, NULL);
    stack->top = frame;
    if (!step_is_last(runtime, frame))
        return code->statements.items[loop_statement(frame->tag) + 1].address;
    stack->top--;
    return NO_ADDRESS;
}

int stack_return(Stack *stack, Runtime *runtime) {
    Frame *frame = stack->top;
    while (frame->tag > 0)
        frame--;
    if (frame->tag == FRAME_BOTTOM)
        runtime_raise(runtime, ERROR_RETURN_WITHOUT_GOSUB, NULL);
    if (frame->tag <= FRAME_EVENT)
        runtime->platform->end_event(runtime, FRAME_EVENT - frame->tag);
    stack->top = frame - 1;
    return frame->resume;
}
