// FOR and NEXT. GW-BASIC's loops keep a record on the stack; IBasic's are plain jumps.
#include <string.h>

#include "compile/compiler.h"
#include "vm/stack.h"

static const Node *loop_action(const Compiler *compiler, int statement) {
    const Node *action = compiler->program->statements.items[statement].actions;
    while (action->kind != NODE_FOR && action->kind != NODE_NEXT)
        action = action->next;
    return action;
}

static const Node *step_of(const Node *loop) {
    return loop->child->next->next->next;
}

// The step's slot if its text is a plain number, so that a NEXT can know it.
static Operand constant_step(Compiler *compiler, const Node *loop, Type type) {
    const Node *step = step_of(loop),
               *number = step->kind == NODE_OPERATOR && step->operation == OPERATOR_NEGATE
                             ? step->child
                             : step;
    if (number->kind != NODE_NUMBER || (is_integer(type) && number->type != TYPE_INTEGER) ||
        (number->type == TYPE_DOUBLE && type != TYPE_DOUBLE))
        return NO_OPERAND;
    double value =
        (is_float(number->type) ? number->real : (double)number->whole) * (number == step ? 1 : -1);
    return is_float(type) ? real_constant(compiler, type, value)
                          : whole_constant(compiler, type, (int64_t)value);
}

static int slot_named(Compiler *compiler, const Node *variable) {
    return find_variable(compiler, variable->name).slot;
}

// Where to go if the range is empty. Returns false after a mistake.
static bool find_exit(Compiler *compiler, const Node *loop, int *exit) {
    Pairing pairing = compiler->dialect->pairing;
    const Node *next = loop->target == NO_TARGET ? NULL : loop_action(compiler, loop->target);
    // Only the stems are compared, since a DEFINT may run between the two.
    size_t stem = strcspn(loop->child->name, "%!");
    bool matches = next && (!next->child || (!strncmp(next->child->name, loop->child->name, stem) &&
                                             strcspn(next->child->name, "%!") == stem));
    *exit = matches && pairing != PAIR_AT_RUN_TIME ? loop->target + 1 : NO_ADDRESS;
    if (matches || pairing != PAIR_BY_TEXT)
        return true;
    point_at(compiler, next ? next : loop);
    if (next)
        mistake(compiler, ERROR_NEXT_WITHOUT_FOR, "the open FOR counts with %s", loop->child->name);
    else
        mistake(compiler, ERROR_FOR_WITHOUT_NEXT, NULL);
    return false;
}

static void recorded_for(Compiler *compiler, const Node *loop) {
    Operand counter = find_variable(compiler, loop->child->name), values[3];
    if (counter.type != TYPE_INTEGER && counter.type != TYPE_SINGLE) {
        mistake(compiler, ERROR_TYPE_MISMATCH, "a loop counts with an integer or a single");
        return;
    }
    const Node *part = loop->child;
    for (int i = 0; i < COUNT_OF(values); i++) {
        if (!(values[i] = compile_as(compiler, part = part->next, counter.type)).type)
            return;
        if (i && values[i].slot == counter.slot) // the counter is set last
            emit_move(compiler, (values[i] = temporary(compiler, counter.type)).slot, counter);
    }
    int exit;
    if (!find_exit(compiler, loop, &exit))
        return;
    point_at(compiler, loop);
    emit_move(compiler, counter.slot, values[0]);
    emit(compiler, counter.type == TYPE_SINGLE ? OP_FOR_F : OP_FOR_H, counter.slot, values[1].slot,
         values[2].slot, exit, loop_tag(compiler->statement, counter.type));
}

static void recorded_next(Compiler *compiler, const Node *next) {
    const Node *loop = next->target == NO_TARGET ? NULL : loop_action(compiler, next->target);
    int named = next->child ? slot_named(compiler, next->child) : NO_SLOT;
    Operand counter = loop && loop->child ? find_variable(compiler, loop->child->name) : NO_OPERAND;
    if ((counter.type != TYPE_INTEGER && counter.type != TYPE_SINGLE) ||
        (next->child && named != counter.slot)) {
        emit(compiler, OP_NEXT_ANY, named);
        return;
    }
    NextSearch search = next->child                                      ? NEXT_BY_COUNTER
                        : compiler->dialect->pairing == PAIR_AT_RUN_TIME ? NEXT_LATEST
                                                                         : NEXT_BY_TEXT;
    emit(compiler, counter.type == TYPE_SINGLE ? OP_NEXT_F : OP_NEXT_H, counter.slot,
         constant_step(compiler, loop, counter.type).slot, next->target + 1, search,
         loop_tag(next->target, counter.type));
}

// An IBasic loop counts in a signed type that is wide enough to pass its limit.
typedef struct {
    Operand counter, limit, step;
    Type type;
} Block;

static Operand kept_for_loop(Compiler *compiler, const char *what, int statement, Type type) {
    char name[32];
    snprintf(name, sizeof name, "%s%d", what, statement);
    return hidden(compiler, name, type, OWN);
}

static Block block_of(Compiler *compiler, const Node *loop, int statement) {
    Block block = {.counter = find_variable(compiler, loop->child->name)};
    Type type = block.counter.type;
    if (!type || is_text(type) || is_constant(compiler, block.counter))
        return block;
    block.type = is_float(type) ? type : kind_of(type) == KIND_WIDE ? TYPE_INT64 : TYPE_INTEGER;
    block.limit = kept_for_loop(compiler, "limit", statement, block.type);
    block.step = constant_step(compiler, loop, block.type);
    if (!block.step.type)
        block.step = kept_for_loop(compiler, "step", statement, block.type);
    return block;
}

static void jump_on_range(Compiler *compiler, const Block *block, Operand value, bool inside,
                          int label) {
    Operator rising = inside ? OPERATOR_NOT_GREATER : OPERATOR_GREATER,
             falling = inside ? OPERATOR_NOT_LESS : OPERATOR_LESS;
    if (is_constant(compiler, block->step)) {
        jump_if_related(compiler, constant_value(compiler, block->step) < 0 ? falling : rising,
                        value, block->limit, label);
        return;
    }
    int downwards = new_label(compiler), done = new_label(compiler);
    jump_if_related(compiler, OPERATOR_LESS, block->step, whole_constant(compiler, TYPE_INTEGER, 0),
                    downwards);
    jump_if_related(compiler, rising, value, block->limit, label);
    emit(compiler, OP_JUMP, done);
    place_label(compiler, downwards);
    jump_if_related(compiler, falling, value, block->limit, label);
    place_label(compiler, done);
}

// A new counter takes a type that holds its step as well as its first value.
static void block_for(Compiler *compiler, const Node *loop) {
    const Node *first_node = loop->child->next;
    Operand first = compile_in_list(compiler, first_node, TYPE_NONE);
    Operand limit = compile_in_list(compiler, first_node->next, TYPE_NONE);
    Operand step = compile_expression(compiler, step_of(loop), TYPE_NONE);
    point_at(compiler, loop);
    if (!first.type || !limit.type || !step.type || loop->target == NO_TARGET)
        return;
    note_assignment(compiler, loop->child->name,
                    is_float(step.type) && step.type > first.type ? step : first);
    Block block = block_of(compiler, loop, compiler->statement);
    if (!block.type) {
        mistake(compiler, ERROR_TYPE_MISMATCH, "a loop counts with a numeric variable");
        return;
    }
    if (!is_constant(compiler, block.step))
        store_in(compiler, block.step, step);
    store_in(compiler, block.limit, limit);
    store_in(compiler, block.counter, first);
    jump_on_range(compiler, &block, convert(compiler, block.counter, block.type), false,
                  loop->target + 1);
}

static void block_next(Compiler *compiler, const Node *next) {
    Block block = block_of(compiler, loop_action(compiler, next->target), next->target);
    if (!block.type)
        return;
    if (compiler->options.optimize && block.counter.type == TYPE_INTEGER &&
        is_constant(compiler, block.step) && constant_value(compiler, block.step) > 0) {
        emit(compiler, OP_COUNT_UP, block.counter.slot, block.step.slot, block.limit.slot,
             next->target + 1);
        return;
    }
    Operand sum = arithmetic(compiler, OPERATOR_ADD, convert(compiler, block.counter, block.type),
                             block.step);
    bool is_narrower = block.counter.type != block.type;
    if (is_narrower)
        compiler->barrier = compiler->code.instructions.count; // the sum is used twice
    store_in(compiler, block.counter, sum);
    jump_on_range(compiler, &block, is_narrower ? sum : block.counter, true, next->target + 1);
}

void compile_for(Compiler *compiler, const Node *node) {
    if (node->child)
        (compiler->dialect->pairing == PAIR_AS_BLOCKS ? block_for : recorded_for)(compiler, node);
}

void compile_next(Compiler *compiler, const Node *node) {
    (compiler->dialect->pairing == PAIR_AS_BLOCKS ? block_next : recorded_next)(compiler, node);
}
