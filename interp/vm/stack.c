#include "vm/stack.h"

#include <math.h>

#include "runtime/arithmetic.h"

enum { LEAST_GROWTH = 256 };

static size_t frames_used(const Stack *stack) {
    return stack->bottom ? (size_t)(stack->top - stack->bottom) : 0;
}

static size_t room_for(const Stack *stack, size_t frames) {
    return MIN(frames_used(stack) * 2 + frames, STACK_LIMIT);
}

static size_t capacity_for(size_t room, int most_saves) {
    return room + 2 * (size_t)most_saves + 4;
}

static void set_room(Stack *stack, Runtime *runtime, int most_saves, size_t room) {
    size_t used = frames_used(stack), capacity = capacity_for(room, most_saves);
    if (!stack->bottom || capacity > stack->capacity) {
        stack->bottom = runtime_resize(runtime, stack->bottom, stack->capacity * sizeof(Frame),
                                       capacity * sizeof(Frame));
        stack->capacity = capacity;
    }
    stack->bottom->tag = FRAME_BOTTOM;
    stack->top = stack->bottom + used;
    stack->limit = stack->bottom + room;
}

void stack_prepare(Stack *stack, Runtime *runtime, int most_saves) {
    size_t room = stack->bottom ? (size_t)(stack->limit - stack->bottom) : LEAST_GROWTH;
    set_room(stack, runtime, most_saves, MAX(room, frames_used(stack)));
}

void stack_grow(Stack *stack, Runtime *runtime, int most_saves) {
    if (frames_used(stack) >= STACK_LIMIT)
        runtime_raise(runtime, ERROR_OUT_OF_MEMORY,
                      "calls are nested too deeply: the stack holds %d entries", STACK_LIMIT);
    set_room(stack, runtime, most_saves, room_for(stack, LEAST_GROWTH));
}

void stack_reserve(Stack *stack, Runtime *runtime, int most_saves, size_t frames) {
    size_t room = room_for(stack, frames),
           others = runtime->memory_used - stack->capacity * sizeof(Frame);
    if (others + capacity_for(room, most_saves) * sizeof(Frame) <= runtime->options.memory_limit)
        set_room(stack, runtime, most_saves, room);
}

void stack_clear(Stack *stack) {
    stack->top = stack->bottom;
}

void stack_free(Stack *stack, Runtime *runtime) {
    runtime_resize(runtime, stack->bottom, stack->capacity * sizeof(Frame), 0);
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
