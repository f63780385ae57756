// FOR and NEXT. GW-BASIC's loops keep a record on the stack; IBasic's are plain jumps.
#include <stdio.h>
#include <string.h>

#include "compile/compiler.h"
#include "syntax/block.h"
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

// The slot of a step or limit whose text is a plain number, so that a NEXT can know it.
static Operand plain_number(Compiler *compiler, const Node *part, Type type) {
    const Node *number =
        part->kind == NODE_OPERATOR && part->operation == OPERATOR_NEGATE ? part->child : part;
    if (number->kind != NODE_NUMBER || (is_integer(type) && number->type != TYPE_INTEGER) ||
        (number->type == TYPE_DOUBLE && type != TYPE_DOUBLE))
        return NO_OPERAND;
    double value =
        (is_float(number->type) ? number->real : (double)number->whole) * (number == part ? 1 : -1);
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
         plain_number(compiler, step_of(loop), counter.type).slot, next->target + 1, search,
         loop_tag(next->target, counter.type));
}

// An IBasic loop counts in a signed type, so that an unsigned counter can go down to 0.
typedef struct {
    Operand counter, limit, step;
    Type type;
} CountedLoop;

static Operand kept_for_loop(Compiler *compiler, const Node *part, const char *what, int statement,
                             Type type) {
    Operand number = plain_number(compiler, part, type);
    char name[32];
    snprintf(name, sizeof name, "%s%d", what, statement);
    return number.type ? number : hidden(compiler, name, type, OWN);
}

static CountedLoop block_of(Compiler *compiler, const Node *loop, int statement) {
    CountedLoop block = {.counter = find_variable(compiler, loop->child->name)};
    Type type = block.counter.type;
    if (!type || is_text(type) || is_constant(compiler, block.counter))
        return block;
    block.type = is_float(type) ? type : kind_of(type) == KIND_WIDE ? TYPE_INT64 : TYPE_INTEGER;
    block.limit = kept_for_loop(compiler, loop->child->next->next, "limit", statement, block.type);
    block.step = kept_for_loop(compiler, step_of(loop), "step", statement, block.type);
    return block;
}

typedef void Jump(Compiler *compiler, const CountedLoop *block, bool falls, int label);

// Compiles a jump for the way that the loop counts, or for both if its step is not yet known.
static void for_direction(Compiler *compiler, const CountedLoop *block, Jump *jump, int label) {
    if (is_constant(compiler, block->step)) {
        jump(compiler, block, constant_value(compiler, block->step) < 0, label);
        return;
    }
    int downwards = new_label(compiler), done = new_label(compiler);
    jump_if_related(compiler, OPERATOR_LESS, block->step, whole_constant(compiler, TYPE_INTEGER, 0),
                    downwards);
    jump(compiler, block, false, label);
    emit(compiler, OP_JUMP, done);
    place_label(compiler, downwards);
    jump(compiler, block, true, label);
    place_label(compiler, done);
}

static void skip_if_empty(Compiler *compiler, const CountedLoop *block, bool falls, int label) {
    jump_if_related(compiler, falls ? OPERATOR_LESS : OPERATOR_GREATER,
                    convert(compiler, block->counter, block->type), block->limit, label);
}

// The counter may wrap as it passes its limit, and the loop must end then too.
static void step_and_repeat(Compiler *compiler, const CountedLoop *block, bool falls, int label) {
    if (block->counter.type == TYPE_INTEGER && !falls) {
        emit(compiler, OP_COUNT_UP, block->counter.slot, block->step.slot, block->limit.slot,
             label);
        return;
    }
    Operand counter = convert(compiler, block->counter, block->type);
    Operand sum = arithmetic(compiler, OPERATOR_ADD, counter, block->step);
    bool may_wrap = block->counter.type == TYPE_INTEGER &&
                    !(is_constant(compiler, block->step) && is_constant(compiler, block->limit) &&
                      block->limit.low + block->step.low >= INT32_MIN);
    int done = new_label(compiler);
    if (may_wrap)
        jump_if_related(compiler, OPERATOR_GREATER, sum, counter, done);
    bool is_narrower = block->counter.type != block->type;
    if (is_narrower)
        compiler->barrier = compiler->code.instructions.count; // the sum is used twice
    store_in(compiler, block->counter, sum);
    jump_if_related(compiler, falls ? OPERATOR_NOT_LESS : OPERATOR_NOT_GREATER,
                    is_narrower ? sum : block->counter, block->limit, label);
    place_label(compiler, done);
}

// A new counter takes a type that holds its step, and a limit that is written beyond an INT's
// range.
static Operand widest_part(const Compiler *compiler, Operand first, Operand limit, Operand step) {
    Operand widest = is_float(step.type) && step.type > first.type ? step : first;
    bool is_wide = is_constant(compiler, limit) && is_integer(limit.type);
    return is_wide && limit.type > widest.type ? limit : widest;
}

static void block_for(Compiler *compiler, const Node *loop) {
    const Node *first_node = loop->child->next;
    Operand first = compile_in_list(compiler, first_node, TYPE_NONE);
    Operand limit = compile_in_list(compiler, first_node->next, TYPE_NONE);
    Operand step = compile_expression(compiler, step_of(loop), TYPE_NONE);
    point_at(compiler, loop);
    if (!first.type || !limit.type || !step.type || loop->target == NO_TARGET)
        return;
    note_assignment(compiler, loop->child->name, widest_part(compiler, first, limit, step));
    CountedLoop block = block_of(compiler, loop, compiler->statement);
    if (!block.type) {
        mistake(compiler, ERROR_TYPE_MISMATCH, "a loop counts with a numeric variable");
        return;
    }
    if (!is_constant(compiler, block.step))
        store_in(compiler, block.step, step);
    if (!is_constant(compiler, block.limit))
        store_in(compiler, block.limit, limit);
    store_in(compiler, block.counter, first);
    for_direction(compiler, &block, skip_if_empty, loop->target + 1);
}

static void block_next(Compiler *compiler, const Node *next) {
    CountedLoop block = block_of(compiler, loop_action(compiler, next->target), next->target);
    if (block.type)
        for_direction(compiler, &block, step_and_repeat, next->target + 1);
}

void compile_for(Compiler *compiler, const Node *node) {
    if (node->child)
        (compiler->dialect->pairing == PAIR_AS_BLOCKS ? block_for : recorded_for)(compiler, node);
}

void compile_next(Compiler *compiler, const Node *node) {
    (compiler->dialect->pairing == PAIR_AS_BLOCKS ? block_next : recorded_next)(compiler, node);
}
