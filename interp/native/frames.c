#include "native/frames.h"

#include <string.h>

int frames_push(FrameTree *tree, int below, VirtualFrame frame) {
    frame.below = below;
    frame.depth = frame.kind == VIRTUAL_BASE ? 0 : tree->items[below].depth + 1;
    for (int i = 0; i < tree->count; i++)
        if (!memcmp(&tree->items[i], &frame, sizeof frame))
            return i;
    LIST_PUSH(*tree, frame);
    return tree->count - 1;
}

bool frames_match(const FrameTree *tree, int frame, const Frame *top) {
    for (; frame != ROOT_FRAME; frame = tree->items[frame].below, top--)
        if (top->tag != tree->items[frame].tag || top->counter != tree->items[frame].counter)
            return false;
    return top->tag <= 0;
}

static Value as_in_vm(const Vreg *vreg, Value value, const Runtime *runtime) {
    return vreg->is_whole ? value_of_whole(runtime, value, vreg->kind) : value;
}

// A caller's limit and step come from its frame, since the callee may have used their vregs again.
// Constants are not saved.
static Value loop_value(const Activation *activation, int vreg, const char *saved,
                        const Runtime *runtime) {
    Value value = activation->homes[vreg];
    if (saved && activation->vregs[vreg].role != SLOT_CONSTANT)
        memcpy(&value, saved, sizeof value.integer);
    return as_in_vm(&activation->vregs[vreg], value, runtime);
}

static void write_loop(const Activation *activation, const VirtualFrame *loop, Frame *place,
                       bool is_caller, const Runtime *runtime) {
    const char *bytes = (const char *)place;
    Value limit =
        loop_value(activation, loop->limit, is_caller ? bytes + SAVED_LIMIT : NULL, runtime);
    Value step = loop_value(activation, loop->step, is_caller ? bytes + SAVED_STEP : NULL, runtime);
    *place = (Frame){.tag = loop->tag,
                     .counter = loop->counter,
                     .whole_limit = limit.integer,
                     .whole_step = step.integer};
}

static void write_above(const Activation *activation, int index, Frame *base, bool is_caller,
                        const Runtime *runtime) {
    const VirtualFrame *frames = activation->tree->items;
    for (const VirtualFrame *frame = &frames[index]; frame->depth; frame = &frames[frame->below]) {
        Frame *place = base + frame->depth;
        if (frame->kind == VIRTUAL_LOOP)
            write_loop(activation, frame, place, is_caller, runtime);
        else if (frame->kind == VIRTUAL_SAVED)
            place->saved = as_in_vm(&activation->vregs[frame->saved], place->saved, runtime);
        else
            *place = (Frame){.tag = frame->tag, .resume = frame->address};
    }
}

// Values that are saved for a coming call lie above the top.
Frame *frames_write(const Activation *activation, int frame, const Runtime *runtime) {
    const VirtualFrame *frames = activation->tree->items;
    write_above(activation, frame, activation->base, false, runtime);
    for (Frame *base = activation->base; base != activation->root;) {
        int call = base->tag;
        base -= frames[call].depth;
        write_above(activation, call, base, true, runtime);
    }
    while (frames[frame].kind == VIRTUAL_SAVED)
        frame = frames[frame].below;
    return activation->base + frames[frame].depth;
}
