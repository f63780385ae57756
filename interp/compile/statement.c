#include "compile/statement.h"

#include <stdio.h>
#include <string.h>

#include "compile/call.h"
#include "compile/convert.h"
#include "compile/def_fn.h"
#include "compile/emit.h"
#include "compile/expression.h"
#include "compile/operand.h"
#include "compile/place.h"
#include "compile/scope.h"
#include "compile/sub.h"
#include "vm/stack.h"

// FOR and NEXT, WHILE and WEND. GW-BASIC's FOR keeps a record on the control stack, since any jump
// may leave or enter its body. All other loops are plain jumps.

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
    long double value =
        (is_float(number->type) ? number->real : (double)number->whole) * (number == part ? 1 : -1);
    if (number->type == TYPE_SINGLE && type == TYPE_DOUBLE)
        value = (float)value;
    return is_float(type) ? operand_real(compiler, type, value)
                          : operand_whole(compiler, type, (int64_t)value);
}

// Where to go if the range is empty. Returns false after a mistake.
static bool find_exit(Compiler *compiler, const Node *loop, int *exit) {
    Pairing pairing = compiler->dialect->pairing;
    const Node *next = loop->target == NO_TARGET ? NULL : loop_action(compiler, loop->target);
    if (next && node_fault(next) && pairing == PAIR_BY_TEXT)
        return expression_compile(compiler, next->child, TYPE_NONE).type;
    bool matches = next && (!next->child || (!node_fault(next) &&
                                             scope_variable(compiler, next->child->name).slot ==
                                                 scope_variable(compiler, loop->child->name).slot));
    *exit = matches && pairing != PAIR_AT_RUN_TIME ? loop->target + 1 : NO_ADDRESS;
    if (matches || pairing != PAIR_BY_TEXT)
        return true;
    point_at(compiler, next ? next : loop);
    if (next)
        emit_mistake(compiler, ERROR_NEXT_WITHOUT_FOR, "the open FOR counts with %s",
                     loop->child->name);
    else
        emit_mistake(compiler, ERROR_FOR_WITHOUT_NEXT, NULL);
    return false;
}

static void recorded_for(Compiler *compiler, const Node *loop) {
    const Node *part = loop->child;
    place_create(compiler, part);
    Operand counter = expression_compile(compiler, part, TYPE_NONE), values[3];
    for (int i = 0; i < COUNT_OF(values); i++) {
        if (!counter.type)
            return;
        part = part->next;
        if (i == 1 && part->kind != NODE_FAULT && counter.type != TYPE_INTEGER &&
            counter.type != TYPE_SINGLE) {
            point_at(compiler, loop);
            emit_mistake(compiler, ERROR_TYPE_MISMATCH,
                         "a loop counts with an integer or a single");
            return;
        }
        if (!(values[i] = expression_as(compiler, part, counter.type)).type)
            return;
        if (i && values[i].slot == counter.slot) // the counter is set last
            emit_move(compiler, (values[i] = operand_temporary(compiler, counter.type)).slot,
                      counter);
    }
    int exit = NO_ADDRESS;
    if (part->next)
        expression_compile(compiler, part->next, TYPE_NONE);
    if (part->next || !find_exit(compiler, loop, &exit))
        return;
    point_at(compiler, loop);
    emit_move(compiler, counter.slot, values[0]);
    emit(compiler, counter.type == TYPE_SINGLE ? OP_FOR_F : OP_FOR_H, counter.slot, values[1].slot,
         values[2].slot, exit, loop_tag(compiler->statement, counter.type));
}

static void recorded_next(Compiler *compiler, const Node *next) {
    const Node *loop = next->target == NO_TARGET ? NULL : loop_action(compiler, next->target);
    int named = next->child ? expression_compile(compiler, next->child, TYPE_NONE).slot : NO_SLOT;
    Operand counter =
        loop && !node_fault(loop) ? scope_variable(compiler, loop->child->name) : NO_OPERAND;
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
    return number.type ? number : operand_hidden(compiler, name, type, OWN);
}

static CountedLoop block_of(Compiler *compiler, const Node *loop, int statement) {
    CountedLoop block = {.counter = scope_variable(compiler, loop->child->name)};
    Type type = block.counter.type;
    if (!type || is_text(type) || operand_is_constant(compiler, block.counter))
        return block;
    block.type = is_float(type) ? type : kind_of(type) == KIND_WIDE ? TYPE_INT64 : TYPE_INTEGER;
    block.limit = kept_for_loop(compiler, loop->child->next->next, "limit", statement, block.type);
    block.step = kept_for_loop(compiler, step_of(loop), "step", statement, block.type);
    return block;
}

typedef void Jump(Compiler *compiler, const CountedLoop *block, bool falls, int label);

// Compiles a jump for the way that the loop counts, or for both if its step is not yet known.
static void for_direction(Compiler *compiler, const CountedLoop *block, Jump *jump, int label) {
    if (operand_is_constant(compiler, block->step)) {
        jump(compiler, block, operand_value(compiler, block->step) < 0, label);
        return;
    }
    int downwards = emit_new_label(compiler), done = emit_new_label(compiler);
    expression_jump_if(compiler, OPERATOR_LESS, block->step,
                       operand_whole(compiler, TYPE_INTEGER, 0), downwards);
    jump(compiler, block, false, label);
    emit(compiler, OP_JUMP, done);
    emit_label(compiler, downwards);
    jump(compiler, block, true, label);
    emit_label(compiler, done);
}

static void skip_if_empty(Compiler *compiler, const CountedLoop *block, bool falls, int label) {
    expression_jump_if(compiler, falls ? OPERATOR_LESS : OPERATOR_GREATER,
                       convert(compiler, block->counter, block->type), block->limit, label);
}

// The counter may wrap as it passes its limit, and the loop must end then too.
static void step_and_repeat(Compiler *compiler, const CountedLoop *block, bool falls, int label) {
    bool wraps = block->counter.type == TYPE_INTEGER && !compiler->dialect->checked_integers;
    if (wraps && !falls) {
        emit(compiler, OP_COUNT_UP, block->counter.slot, block->step.slot, block->limit.slot,
             label);
        return;
    }
    Operand counter = convert(compiler, block->counter, block->type);
    Operand sum = expression_binary(compiler, OPERATOR_ADD, counter, block->step);
    bool may_wrap = wraps && !(operand_is_constant(compiler, block->step) &&
                               operand_is_constant(compiler, block->limit) &&
                               block->limit.low + block->step.low >= INT32_MIN);
    int done = emit_new_label(compiler);
    if (may_wrap)
        expression_jump_if(compiler, OPERATOR_GREATER, sum, counter, done);
    bool is_narrower = block->counter.type != block->type;
    if (is_narrower)
        compiler->barrier = compiler->code.instructions.count; // the sum is used twice
    place_store(compiler, block->counter, sum);
    expression_jump_if(compiler, falls ? OPERATOR_NOT_LESS : OPERATOR_NOT_GREATER,
                       is_narrower ? sum : block->counter, block->limit, label);
    emit_label(compiler, done);
}

// A new counter takes a type that holds its step, and a limit that is written beyond an INT's
// range.
static Operand widest_part(const Compiler *compiler, Operand first, Operand limit, Operand step) {
    Operand widest = is_float(step.type) && step.type > first.type ? step : first;
    bool is_wide = operand_is_constant(compiler, limit) && is_integer(limit.type);
    return is_wide && limit.type > widest.type ? limit : widest;
}

static void block_for(Compiler *compiler, const Node *loop) {
    const Node *first_node = loop->child->next;
    Operand first = expression_in_list(compiler, first_node, TYPE_NONE);
    Operand limit = expression_in_list(compiler, first_node->next, TYPE_NONE);
    Operand step = expression_compile(compiler, step_of(loop), TYPE_NONE);
    point_at(compiler, loop);
    if (!first.type || !limit.type || !step.type || loop->target == NO_TARGET)
        return;
    place_create(compiler, loop->child);
    scope_note_value(compiler, loop->child->name, widest_part(compiler, first, limit, step));
    CountedLoop block = block_of(compiler, loop, compiler->statement);
    if (!block.type) {
        emit_mistake(compiler, ERROR_TYPE_MISMATCH, "a loop counts with a numeric variable");
        return;
    }
    if (!operand_is_constant(compiler, block.step))
        place_store(compiler, block.step, step);
    if (!operand_is_constant(compiler, block.limit))
        place_store(compiler, block.limit, limit);
    place_store(compiler, block.counter, first);
    for_direction(compiler, &block, skip_if_empty, loop->target + 1);
}

static void block_next(Compiler *compiler, const Node *next) {
    CountedLoop block = block_of(compiler, loop_action(compiler, next->target), next->target);
    if (block.type)
        for_direction(compiler, &block, step_and_repeat, next->target + 1);
}

// The original keeps a record of each WHILE. Counting them tells a WEND whether its own has run.
static bool keeps_count(const Compiler *compiler) {
    return compiler->dialect->pairing == PAIR_BY_TEXT;
}

static int open_runs(Compiler *compiler, int while_statement) {
    char name[24];
    snprintf(name, sizeof name, "while%d", while_statement);
    return operand_hidden(compiler, name, TYPE_INTEGER, SHARED).slot;
}

static void count_runs(Compiler *compiler, int while_statement, int change) {
    if (keeps_count(compiler))
        emit(compiler, OP_ADD_I, open_runs(compiler, while_statement),
             open_runs(compiler, while_statement), operand_int_slot(compiler, change));
}

static void loop_while(Compiler *compiler, const Node *node) {
    expression_branch(compiler, node->child, false, node->target);
    count_runs(compiler, compiler->statement, 1);
}

// WEND tests the condition itself, so RESUME NEXT after an error in it leaves the loop.
static void loop_wend(Compiler *compiler, const Node *node) {
    const Node *head = compiler->program->statements.items[node->target].actions;
    int known_faults = compiler->code.faults.count;
    if (keeps_count(compiler)) {
        int is_open = emit_new_label(compiler);
        emit(compiler, OP_IF_NE_I, open_runs(compiler, node->target), operand_int_slot(compiler, 0),
             is_open);
        emit_mistake(compiler, ERROR_WEND_WITHOUT_WHILE, "its WHILE has not run");
        emit_label(compiler, is_open);
    }
    if (head->next) { // the junk after it is an error in every round
        count_runs(compiler, node->target, -1);
        emit(compiler, OP_JUMP, node->target);
    } else {
        expression_branch(compiler, head->child, true, node->target + 1);
        count_runs(compiler, node->target, -1);
    }
    // Any mistake in the text has been listed at the WHILE.
    for (int i = known_faults; i < compiler->code.faults.count; i++)
        compiler->code.faults.items[i].kind = FAULT_GUARD;
}

int statement_line_label(Compiler *compiler, const Node *line) {
    point_at(compiler, line);
    if (line->target == NO_TARGET)
        emit_mistake(compiler, ERROR_UNDEFINED_LINE, "there is no line %d", (int)line->whole);
    return line->target;
}

static void compile_jump(Compiler *compiler, const Node *node) {
    int label = statement_line_label(compiler, node->child);
    if (label == compiler->statement && node->kind == NODE_GOTO && compiler->code.watched)
        emit_builtin(compiler, HIDDEN_EVENT_WAIT, NO_SLOT);
    if (node->kind == NODE_GOSUB && compiler->sub != IN_MAIN) {
        compiler->again |= !compiler->subs.items[compiler->sub].has_gosub;
        compiler->subs.items[compiler->sub].has_gosub = true;
    }
    if (label != NO_TARGET)
        emit(compiler, node->kind == NODE_GOSUB ? OP_GOSUB : OP_JUMP, label,
             compiler->statement + 1);
}

// IF ... THEN 100 jumps straight there when true, not over a jump when false.
static void compile_if(Compiler *compiler, const Node *node) {
    int index = compiler->statement + 1;
    const Statement *then = &compiler->program->statements.items[index];
    const Node *jump = then->actions;
    bool absorbs = compiler->options.optimize && !compiler->code.watched && !node->next &&
                   then->origin != index && jump && jump->kind == NODE_GOTO &&
                   jump->child->target != NO_TARGET;
    expression_branch(compiler, node->child, absorbs || node->keyword == KEYWORD_UNTIL,
                      absorbs ? jump->child->target : node->target);
    if (!absorbs)
        return;
    compiler->absorbed = index;
    if (node->target != index + 1)
        emit(compiler, OP_JUMP, node->target);
}

static void compile_action(Compiler *compiler, const Node *node);

// All the tests come first, since no temporary may outlast a GOSUB.
static void compile_on(Compiler *compiler, const Node *node) {
    Operand selector = expression_as(compiler, node->child, TYPE_INTEGER);
    if (!selector.type)
        return;
    emit(compiler, OP_REQUIRE, selector.slot, 0, UINT8_MAX);
    int past = emit_new_label(compiler), label = past;
    for (int number = 1, count = node_child_count(node); number < count; number++)
        emit(compiler, OP_IF_EQ_I, selector.slot, operand_int_slot(compiler, number),
             emit_new_label(compiler));
    emit(compiler, OP_JUMP, past);
    for (const Node *choice = node->child->next; choice; choice = choice->next) {
        emit_label(compiler, ++label);
        compile_action(compiler, choice);
    }
    emit_label(compiler, past);
}

static void compile_return(Compiler *compiler, const Node *node) {
    emit(compiler, node->child ? OP_DROP_GOSUB : OP_RETURN, 0);
    if (node->child)
        compile_jump(compiler, node);
}

static void compile_resume(Compiler *compiler, const Node *node) {
    int label = node->child ? statement_line_label(compiler, node->child) : NO_ADDRESS;
    emit(compiler, OP_RESUME, (int)node->whole, label);
}

static void compile_declaration(Compiler *compiler, const Node *node) {
    const Node *place = node->child;
    if (strchr(place->name, '$') && node->type != TYPE_STRING) {
        emit_mistake(compiler, ERROR_TYPE_MISMATCH, "a name with a $ is a string's");
        return;
    }
    scope_declare(compiler, place->name, node->type, node_child_count(place))->is_declared = true;
    if (place->child)
        place_dimension(compiler, place, HIDDEN_ARRAY_DEF);
}

static void compile_constant(Compiler *compiler, const Node *node) {
    const char *name = node->child->name;
    Operand value = expression_compile(compiler, node->child->next, TYPE_NONE);
    if (node->type)
        value = convert(compiler, value, node->type);
    const Symbol *known = scope_find(compiler, name);
    if (known && !name_is_internal(name) && known->sub == compiler->sub &&
        known->pass == compiler->pass)
        value = emit_mistake(compiler, ERROR_DUPLICATE_DEFINITION, "%s has a value already", name);
    if (!value.type)
        return;
    Symbol *symbol = scope_declare(compiler, name, convert_seen_type(compiler, value), 0);
    symbol->is_declared = symbol->is_constant = symbol->needs_string = true;
    symbol->slot =
        operand_is_constant(compiler, value) && value.type != TYPE_CHARACTER ? value.slot : NO_SLOT;
    if (symbol->slot == NO_SLOT)
        place_store(compiler, scope_variable(compiler, name), value);
}

static void compile_def_type(Compiler *compiler, const Node *node) {
    if (compiler->options.types_by_text)
        variables_set_default_type(&compiler->runtime->variables, node->whole, node->type);
    call_builtin(compiler, HIDDEN_DEF_TYPE, 2,
                 (Operand[]){operand_whole(compiler, TYPE_INTEGER, node->type),
                             operand_whole(compiler, TYPE_INT64, node->whole)});
}

static void compile_erase(Compiler *compiler, const Node *node) {
    emit_move(compiler, 0, scope_array(compiler, node->name, RANK_UNKNOWN));
    emit_builtin(compiler, HIDDEN_ARRAY_ERASE, NO_SLOT);
}

static void compile_action(Compiler *compiler, const Node *node) {
    bool as_blocks = compiler->dialect->pairing == PAIR_AS_BLOCKS;
    point_at(compiler, node);
    switch (node->kind) {
    case NODE_CALL: expression_call(compiler, node, TYPE_NONE, true); break;
    case NODE_ASSIGN: place_assign(compiler, node); break;
    case NODE_SWAP: place_swap(compiler, node); break;
    case NODE_DECLARE: compile_declaration(compiler, node); break;
    case NODE_CONSTANT: compile_constant(compiler, node); break;
    case NODE_DIM: place_dimension(compiler, node->child, HIDDEN_ARRAY_DIM); break;
    case NODE_BOUNDS: place_set_bounds(compiler, node); break;
    case NODE_ERASE: compile_erase(compiler, node); break;
    case NODE_JUMP:
        if (node->child)
            expression_compile(compiler, node->child, TYPE_NONE);
        else if (node->keyword == KEYWORD_WEND)
            loop_wend(compiler, node);
        else
            emit(compiler, OP_JUMP, node->target);
        break;
    case NODE_JUMP_UNLESS:
        (node->keyword == KEYWORD_WHILE ? loop_while : compile_if)(compiler, node);
        break;
    case NODE_GOTO:
    case NODE_GOSUB: compile_jump(compiler, node); break;
    case NODE_ON: compile_on(compiler, node); break;
    case NODE_RETURN: compile_return(compiler, node); break;
    case NODE_LEAVE: sub_leave(compiler, node->child); break;
    case NODE_FOR: (as_blocks ? block_for : recorded_for)(compiler, node); break;
    case NODE_NEXT: (as_blocks ? block_next : recorded_next)(compiler, node); break;
    case NODE_DEF_FN: def_fn_define(compiler, node); break;
    case NODE_DEF_TYPE: compile_def_type(compiler, node); break;
    case NODE_RESUME: compile_resume(compiler, node); break;
    case NODE_COMMON: // CHAIN reads it from the tree
        EACH_CHILD (name, node)
            place_create(compiler, name);
        break;
    default: expression_compile(compiler, node, TYPE_NONE);
    }
}

void statement_compile(Compiler *compiler, int index) {
    const Statement *statement = &compiler->program->statements.items[index];
    compiler->statement = index;
    compiler->where = statement->where;
    compiler->expansions = 0;
    emit_label(compiler, index);
    bool starts_sub = compiler->sub != IN_MAIN &&
                      compiler->program->subs.items[compiler->sub].first_statement == index;
    const IntList *triggers = compiler->options.triggers;
    bool is_trigger = triggers && index < triggers->count && triggers->items[index];
    // At a sub's start, it holds the place of the entry for locals.c.
    if (starts_sub || is_trigger || compiler->code.watched)
        emit(compiler, OP_WATCH, index, !is_trigger);
    for (const Node *action = statement->actions; action && index != compiler->absorbed;
         action = action->next) {
        memset(compiler->temporaries_used, 0, sizeof compiler->temporaries_used);
        compiler->held_used = 0;
        compiler->barrier = compiler->code.instructions.count;
        compile_action(compiler, action);
    }
}
