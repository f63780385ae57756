// Compiles a statement's actions.
#include <string.h>

#include "compile/compiler.h"

int line_label(Compiler *compiler, const Node *line) {
    point_at(compiler, line);
    if (line->target == NO_TARGET)
        mistake(compiler, ERROR_UNDEFINED_LINE, "there is no line %d", (int)line->whole);
    return line->target;
}

static void compile_jump(Compiler *compiler, const Node *node) {
    int label = line_label(compiler, node->child);
    if (label == compiler->statement && node->kind == NODE_GOTO && compiler->code.watched)
        emit_builtin(compiler, HIDDEN_EVENT_WAIT, NO_SLOT);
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
    compile_branch(compiler, node->child, absorbs, absorbs ? jump->child->target : node->target);
    if (!absorbs)
        return;
    compiler->absorbed = index;
    if (node->target != index + 1)
        emit(compiler, OP_JUMP, node->target);
}

static void compile_action(Compiler *compiler, const Node *node);

// All the tests come first, since no temporary may outlast a GOSUB.
static void compile_on(Compiler *compiler, const Node *node) {
    Operand selector = compile_as(compiler, node->child, TYPE_INTEGER);
    if (!selector.type)
        return;
    emit(compiler, OP_REQUIRE, selector.slot, 0, UINT8_MAX);
    int past = new_label(compiler), label = past;
    for (int number = 1, count = node_child_count(node); number < count; number++)
        emit(compiler, OP_IF_EQ_I, selector.slot, integer_slot(compiler, number),
             new_label(compiler));
    emit(compiler, OP_JUMP, past);
    for (const Node *choice = node->child->next; choice; choice = choice->next) {
        place_label(compiler, ++label);
        compile_action(compiler, choice);
    }
    place_label(compiler, past);
}

static void compile_return(Compiler *compiler, const Node *node) {
    emit(compiler, node->child ? OP_DROP_GOSUB : OP_RETURN, 0);
    if (node->child)
        compile_jump(compiler, node);
}

static void compile_resume(Compiler *compiler, const Node *node) {
    int label = node->child ? line_label(compiler, node->child) : NO_ADDRESS;
    emit(compiler, OP_RESUME, (int)node->whole, label);
}

static void compile_declaration(Compiler *compiler, const Node *node) {
    const Node *place = node->child;
    if (strchr(place->name, '$') && node->type != TYPE_STRING) {
        mistake(compiler, ERROR_TYPE_MISMATCH, "a name with a $ is a string's");
        return;
    }
    declare_symbol(compiler, place->name, node->type, node_child_count(place))->is_declared = true;
    if (place->child)
        compile_dimensions(compiler, place, HIDDEN_ARRAY_DEF);
}

static void compile_constant(Compiler *compiler, const Node *node) {
    const char *name = node->child->name;
    Operand value = compile_expression(compiler, node->child->next, TYPE_NONE);
    const Symbol *known = find_symbol(compiler, name);
    if (known && known->sub == compiler->sub && known->pass == compiler->pass)
        value = mistake(compiler, ERROR_DUPLICATE_DEFINITION, "%s has a value already", name);
    if (!value.type)
        return;
    Symbol *symbol = declare_symbol(compiler, name, apparent_type(compiler, value), 0);
    symbol->is_declared = symbol->is_constant = symbol->needs_string = true;
    symbol->slot =
        is_constant(compiler, value) && value.type != TYPE_CHARACTER ? value.slot : NO_SLOT;
    if (symbol->slot == NO_SLOT)
        store_in(compiler, find_variable(compiler, name), value);
}

static void compile_def_type(Compiler *compiler, const Node *node) {
    if (compiler->options.types_by_text)
        variables_set_default_type(&compiler->runtime->variables, node->whole, node->type);
    call_builtin(compiler, HIDDEN_DEF_TYPE, 2,
                 (Operand[]){whole_constant(compiler, TYPE_INTEGER, node->type),
                             whole_constant(compiler, TYPE_INT64, node->whole)});
}

static void compile_erase(Compiler *compiler, const Node *node) {
    emit_move(compiler, 0, find_array(compiler, node->name, RANK_UNKNOWN));
    emit_builtin(compiler, HIDDEN_ARRAY_ERASE, NO_SLOT);
}

static void compile_action(Compiler *compiler, const Node *node) {
    point_at(compiler, node);
    switch (node->kind) {
    case NODE_CALL: compile_call(compiler, node, TYPE_NONE, true); break;
    case NODE_ASSIGN: compile_assignment(compiler, node); break;
    case NODE_SWAP: compile_swap(compiler, node); break;
    case NODE_DECLARE: compile_declaration(compiler, node); break;
    case NODE_CONSTANT: compile_constant(compiler, node); break;
    case NODE_DIM: compile_dimensions(compiler, node->child, HIDDEN_ARRAY_DIM); break;
    case NODE_ERASE: compile_erase(compiler, node); break;
    case NODE_JUMP:
        if (node->keyword == KEYWORD_WEND)
            compile_wend(compiler, node);
        else
            emit(compiler, OP_JUMP, node->target);
        break;
    case NODE_JUMP_UNLESS:
        (node->keyword == KEYWORD_WHILE ? compile_while : compile_if)(compiler, node);
        break;
    case NODE_GOTO:
    case NODE_GOSUB: compile_jump(compiler, node); break;
    case NODE_ON: compile_on(compiler, node); break;
    case NODE_RETURN: compile_return(compiler, node); break;
    case NODE_LEAVE: compile_leave(compiler, node->child); break;
    case NODE_FOR: compile_for(compiler, node); break;
    case NODE_NEXT: compile_next(compiler, node); break;
    case NODE_DEF_FN: compile_definition(compiler, node); break;
    case NODE_DEF_TYPE: compile_def_type(compiler, node); break;
    case NODE_RESUME: compile_resume(compiler, node); break;
    case NODE_COMMON: break; // CHAIN reads it from the tree
    default: compile_expression(compiler, node, TYPE_NONE);
    }
}

void compile_statement(Compiler *compiler, int index) {
    const Statement *statement = &compiler->program->statements.items[index];
    compiler->statement = index;
    compiler->where = statement->where;
    compiler->expansions = 0;
    place_label(compiler, index);
    bool starts_sub = compiler->sub != IN_MAIN &&
                      compiler->program->subs.items[compiler->sub].first_statement == index;
    if (starts_sub || compiler->code.watched) // it holds the place of a sub's entry for frames.c
        emit(compiler, OP_WATCH, index);
    for (const Node *action = statement->actions; action && index != compiler->absorbed;
         action = action->next) {
        memset(compiler->temporaries_used, 0, sizeof compiler->temporaries_used);
        compiler->held_used = 0;
        compiler->barrier = compiler->code.instructions.count;
        compile_action(compiler, action);
    }
}
