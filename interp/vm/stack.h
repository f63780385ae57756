// The control stack: open FOR loops, GOSUBs and calls of subs. Both engines work on it directly.
#pragma once

#include "vm/code.h"

enum { STACK_LIMIT = 2000000 };

// A loop's tag is positive: see loop_tag. The handler of event n has FRAME_EVENT - n. A CALL has
// FRAME_BOTTOM, since no RETURN or NEXT may look below it.
enum { FRAME_GOSUB = 0, FRAME_BOTTOM = -1, FRAME_EVENT = -2 };

typedef union {
    struct {
        int32_t tag;
        union {
            int32_t resume;  // the address to return to
            int32_t counter; // a loop's slot
        };
        // A loop counts in integers or in singles, as its tag says.
        union {
            int32_t whole_limit;
            float limit;
        };
        union {
            int32_t whole_step;
            float step;
        };
    };
    Value saved;
} Frame;

typedef struct {
    Frame *bottom, *top;
    Frame *limit; // room for a call's saved values remains above it
    size_t capacity;
} Stack;

// Tags name a FOR statement and its counter's type, so they outlast a recompilation.
static inline int loop_tag(int for_statement, Type counter) {
    return for_statement * 2 + (counter == TYPE_SINGLE) + 1;
}

static inline int loop_statement(int tag) {
    return (tag - 1) / 2;
}

static inline Type loop_counter_type(int tag) {
    return tag % 2 ? TYPE_INTEGER : TYPE_SINGLE;
}

// These three may move the stack. The first keeps its room, and adds any that new code needs for
// its saved values.
void stack_prepare(Stack *stack, Runtime *runtime, int most_saves);
// Makes more room, or raises an error.
void stack_grow(Stack *stack, Runtime *runtime, int most_saves);
// Makes room for so many frames above the top, if the limits allow it.
void stack_reserve(Stack *stack, Runtime *runtime, int most_saves, size_t frames);

void stack_clear(Stack *stack);
void stack_free(Stack *stack, Runtime *runtime);

// A FOR that is entered again ends its earlier run, and every loop begun since.
static inline Frame *stack_without_loop(Frame *top, int tag) {
    for (Frame *frame = top; frame->tag > 0; frame--)
        if (frame->tag == tag)
            return frame - 1;
    return top;
}

static inline bool is_beyond(float counter, float limit, float step) {
    return step > 0 ? counter > limit : step < 0 && counter < limit;
}

// The open loop that a NEXT means, or NULL.
Frame *stack_find_loop(Frame *top, Pairing pairing, const Instruction *next);
// A NEXT whose loop is not on top, or whose counter overflows. Returns the address of the loop's
// body, or NO_ADDRESS when the loop is over.
int stack_next(Stack *stack, Runtime *runtime, const Code *code, const Instruction *next);
// Pops the latest GOSUB and the loops above it, and returns the address to return to.
int stack_return(Stack *stack, Runtime *runtime);
