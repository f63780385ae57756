#include "compile/compile.h"

#include <stdlib.h>
#include <string.h>

#include "base/trap.h"
#include "compile/def_fn.h"
#include "compile/locals.h"
#include "compile/place.h"
#include "compile/statement.h"
#include "compile/sub.h"

enum { PASS_LIMIT = 40, THREADING_LIMIT = 8 };

Compiler *compiler_new(const Program *program, Runtime *runtime, CompileOptions options) {
    Compiler *compiler = allocate(1, sizeof *compiler);
    *compiler = (Compiler){.program = program,
                           .runtime = runtime,
                           .dialect = program->source.dialect,
                           .options = options,
                           .code.watched = options.watch,
                           .code.needs_vm = options.watch,
                           .sub = IN_MAIN,
                           .checks_base = runtime->option_base == 1};
    return compiler;
}

void compiler_free(Compiler *compiler) {
    if (!compiler)
        return;
    code_free(&compiler->code);
    LIST_FREE(compiler->labels);
    for (int i = 0; i < COUNT_OF(compiler->temporaries); i++)
        LIST_FREE(compiler->temporaries[i]);
    LIST_EACH (Definitions, definitions, compiler->functions)
        LIST_FREE(*definitions);
    LIST_FREE(compiler->functions);
    names_free(&compiler->function_indexes);
    names_free(&compiler->symbol_indexes);
    names_free(&compiler->lower_bounds);
    names_free(&compiler->used_in_subs);
    LIST_FREE(compiler->symbols);
    LIST_FREE(compiler->subs);
    arena_free(&compiler->texts);
    free(compiler);
}

// POKE can change a variable whose address is known, so machine code could not keep it in a
// register.
static void note_address(Node *node, void *compiler) {
    Code *code = &((Compiler *)compiler)->code;
    if (NODE_IS_CALL(node, KEYWORD_VARPTR, KEYWORD_VARSEG))
        code->watched = code->needs_vm = true;
}

// What any statement may need to know about the others.
static void survey(Compiler *compiler, const Node *action) {
    if (action->kind == NODE_DEF_FN)
        def_fn_note(compiler, action);
    if (action->kind == NODE_SWAP)
        place_note_swap(compiler, action);
    if (action->kind != NODE_CALL)
        return;
    if (action->keyword == HIDDEN_EVENT_SWITCH) // the state comes last
        EACH_CHILD (state, action)
            compiler->code.watched |= !state->next && state->whole == TRAP_ON;
    compiler->checks_base |= action->keyword == HIDDEN_OPTION_BASE && action->child->whole;
}

static void take_in_unit(Compiler *compiler) {
    const Program *program = compiler->program;
    Code *code = &compiler->code;
    compiler->first_statement = code->statements.count;
    for (int i = code->statements.count; i < program->statements.count; i++) {
        const Statement *statement = &program->statements.items[i];
        bool starts_line =
            statement->where.line >= 0 && program->line_starts.items[statement->where.line] == i;
        LIST_PUSH(code->statements,
                  (CodeStatement){NO_ADDRESS, statement->origin,
                                  starts_line ? program_line_number(program, statement->where)
                                              : NO_NUMBER});
        for (const Node *action = statement->actions; action; action = action->next)
            survey(compiler, action);
        node_walk(statement->actions, note_address, compiler);
    }
    for (int i = code->line_numbers.count; i < program->source.lines.count; i++)
        LIST_PUSH(code->line_numbers, i < program->nearest_numbers.count
                                          ? program->nearest_numbers.items[i]
                                          : program->source.lines.items[i].number);
    for (int i = compiler->subs.count; i < program->subs.count; i++)
        LIST_PUSH(compiler->subs, (SubState){0});
    for (int i = 0; i < program->subs.count; i++)
        if (program->subs.items[i].first_statement == NO_TARGET ||
            program->subs.items[i].first_statement >= compiler->first_statement)
            compiler->subs.items[i].parameters = arena_allocate(
                &compiler->texts, program->subs.items[i].parameters.count * sizeof(ParameterState));
}

static void compile_sub(Compiler *compiler, int sub) {
    const Program *program = compiler->program;
    int index = program->subs.items[sub].first_statement;
    if (index < compiler->first_statement)
        return;
    sub_begin(compiler, sub);
    for (; program->statements.items[index].sub == sub; index++)
        statement_compile(compiler, index);
    sub_end(compiler);
}

// Returns the address at which the subs start. They are taken in both directions by turns, so
// that a type travels along a chain of calls in few passes.
static int compile_pass(Compiler *compiler) {
    const Program *program = compiler->program;
    compiler->again = false;
    compiler->absorbed = NO_TARGET;
    compiler->labels.count = 0;
    for (int index = compiler->first_statement; index < program->statements.count; index++)
        if (program->statements.items[index].sub == IN_MAIN)
            statement_compile(compiler, index);
    int first_sub_address = compiler->code.instructions.count;
    for (int i = 0, count = program->subs.count; i < count; i++)
        compile_sub(compiler, compiler->pass % 2 ? i : count - 1 - i);
    return first_sub_address;
}

static void resolve_labels(Compiler *compiler, int first_address) {
    Code *code = &compiler->code;
    for (int at = first_address; at < code->instructions.count; at++)
        EACH_TARGET (label, &code->instructions.items[at])
            *label = *label < code->statements.count
                         ? code->statements.items[*label].address
                         : compiler->labels.items[*label - code->statements.count];
}

// A jump to a jump goes straight to the end of the chain.
static void thread_jumps(Code *code, int first_address) {
    Instruction *all = code->instructions.items;
    for (int at = first_address; at < code->instructions.count; at++)
        EACH_TARGET (target, &all[at])
            for (int hops = 0;
                 all[at].op != OP_CALL && all[*target].op == OP_JUMP && hops < THREADING_LIMIT;
                 hops++)
                *target = all[*target].a;
}

const Code *compiler_update(Compiler *compiler) {
    Code *code = &compiler->code;
    int first_address = code->instructions.count, first_fault = code->faults.count,
        first_sub_address;
    take_in_unit(compiler);
    compiler->unit_pass = compiler->pass + 1;
    do {
        code->instructions.count = code->origins.count = first_address;
        code->faults.count = first_fault;
        compiler->pass++;
        first_sub_address = compile_pass(compiler);
    } while ((compiler->again || sub_settle_types(compiler)) &&
             compiler->pass - compiler->unit_pass < PASS_LIMIT);
    if (compiler->again)
        LIST_PUSH(code->faults,
                  (CodeFault){ERROR_TYPE_MISMATCH,
                              "the types of the names depend on each other; declare them", NOWHERE,
                              FAULT_MISTAKE});
    resolve_labels(compiler, first_address);
    locals_protect(compiler, first_address, first_sub_address);
    if (compiler->options.optimize)
        thread_jumps(code, first_address);
    return code;
}

// Gives main the names of a sub's locals, and notes in `hidden` what they meant before.
static void borrow_locals(Compiler *compiler, int sub, Names *hidden) {
    Names *indexes = &compiler->symbol_indexes;
    LIST(NameEntry) locals = {0};
    for (const NameEntry *entry = indexes->entries; entry < indexes->entries + indexes->capacity;
         entry++)
        if (entry->name && name_is_local(entry->name) &&
            compiler->symbols.items[entry->value].sub == sub)
            LIST_PUSH(locals, (NameEntry){strchr(entry->name, ':') + 1, entry->value});
    LIST_EACH (NameEntry, local, locals) {
        if (names_find(hidden, local->name) != NOT_FOUND)
            continue;
        names_set(hidden, local->name, names_find(indexes, local->name) - NOT_FOUND);
        names_set(indexes, local->name, local->value);
    }
    LIST_FREE(locals);
}

static IntList character_locals(const Compiler *compiler) {
    IntList found = {0};
    for (int i = 0; i < compiler->symbols.count; i++)
        if (compiler->symbols.items[i].type == TYPE_STRING &&
            !compiler->symbols.items[i].needs_string)
            LIST_PUSH(found, i);
    return found;
}

// The program's code holds these as integers, and would never see a string put in their place.
static void keep_as_characters(Compiler *compiler, const IntList *locals) {
    LIST_EACH (int, index, *locals) {
        Symbol *symbol = &compiler->symbols.items[*index];
        if (symbol->needs_string)
            LIST_PUSH(compiler->code.faults,
                      (CodeFault){ERROR_ILLEGAL_CALL,
                                  "in this run, the sub's string has room for only one character",
                                  LIST_LAST(compiler->program->statements).where, FAULT_MISTAKE});
        symbol->needs_string = false;
    }
}

const Code *compiler_add_direct(Compiler *compiler, const Dialect *dialect, const IntList *subs) {
    const Dialect *own = compiler->dialect;
    Names hidden = {0};
    LIST_EACH (int, sub, *subs)
        borrow_locals(compiler, *sub, &hidden);
    compiler->dialect = dialect;
    IntList characters = character_locals(compiler);
    const Code *code = compiler_update(compiler);
    keep_as_characters(compiler, &characters);
    LIST_FREE(characters);
    compiler->dialect = own;
    for (int i = 0; i < hidden.capacity; i++)
        if (hidden.entries[i].name)
            names_set(&compiler->symbol_indexes, hidden.entries[i].name,
                      hidden.entries[i].value + NOT_FOUND);
    names_free(&hidden);
    return code;
}
