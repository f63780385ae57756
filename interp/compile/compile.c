// Compiles a unit: the listing, or a direct statement that follows it.
#include "compile/compile.h"

#include <stdlib.h>

#include "compile/compiler.h"

enum { PASS_LIMIT = 40, THREADING_LIMIT = 8 };

Compiler *compiler_new(const Program *program, Runtime *runtime, CompileOptions options) {
    Compiler *compiler = allocate(1, sizeof *compiler);
    *compiler = (Compiler){.program = program,
                           .runtime = runtime,
                           .dialect = program->source.dialect,
                           .options = options,
                           .code.watched = options.watch,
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
    LIST_FREE(compiler->symbols);
    LIST_FREE(compiler->subs);
    arena_free(&compiler->texts);
    free(compiler);
}

// What any statement may need to know about the others.
static void survey(Compiler *compiler, const Node *action) {
    if (action->kind == NODE_DEF_FN)
        note_definition(compiler, action);
    if (action->kind != NODE_CALL)
        return;
    compiler->code.watched |= action->keyword == HIDDEN_EVENT_SWITCH;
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
    }
    for (int i = code->line_numbers.count; i < program->source.lines.count; i++)
        LIST_PUSH(code->line_numbers, program->source.lines.items[i].number);
    for (int i = compiler->subs.count; i < program->subs.count; i++)
        LIST_PUSH(compiler->subs, (SubState){0});
    for (int i = 0; i < program->subs.count; i++)
        if (program->subs.items[i].first_statement == NO_TARGET ||
            program->subs.items[i].first_statement >= compiler->first_statement)
            compiler->subs.items[i].parameter_types = arena_allocate(
                &compiler->texts, program->subs.items[i].parameters.count * sizeof(Type));
}

static void compile_sub(Compiler *compiler, int sub) {
    const Program *program = compiler->program;
    int index = program->subs.items[sub].first_statement;
    if (index < compiler->first_statement)
        return;
    begin_sub(compiler, sub);
    for (; program->statements.items[index].sub == sub; index++)
        compile_statement(compiler, index);
    end_sub(compiler);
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
            compile_statement(compiler, index);
    int first_sub_address = compiler->code.instructions.count;
    for (int i = 0, count = program->subs.count; i < count; i++)
        compile_sub(compiler, compiler->pass % 2 ? i : count - 1 - i);
    return first_sub_address;
}

static void resolve_labels(Compiler *compiler, int first_address) {
    Code *code = &compiler->code;
    for (int at = first_address; at < code->instructions.count; at++) {
        Instruction *instruction = &code->instructions.items[at];
        const char *roles = opcode_roles(instruction->op);
        for (int i = 0; roles[i]; i++) {
            int label = instruction->operand[i];
            if (roles[i] == 't' && label != NO_ADDRESS)
                instruction->operand[i] =
                    label < code->statements.count
                        ? code->statements.items[label].address
                        : compiler->labels.items[label - code->statements.count];
        }
    }
}

// A jump to a jump goes straight to the end of the chain.
static void thread_jumps(Code *code, int first_address) {
    for (int at = first_address; at < code->instructions.count; at++) {
        Instruction *instruction = &code->instructions.items[at];
        const char *roles = opcode_roles(instruction->op);
        for (int i = 0; roles[i] && instruction->op != OP_CALL; i++) {
            int32_t *target = &instruction->operand[i];
            for (int hops = 0;
                 roles[i] == 't' && *target != NO_ADDRESS &&
                 code->instructions.items[*target].op == OP_JUMP && hops < THREADING_LIMIT;
                 hops++)
                *target = code->instructions.items[*target].a;
        }
    }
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
    } while ((compiler->again || settle_sub_types(compiler)) &&
             compiler->pass - compiler->unit_pass < PASS_LIMIT);
    if (compiler->again)
        LIST_PUSH(code->faults,
                  (CodeFault){ERROR_TYPE_MISMATCH,
                              "the types of the names depend on each other; declare them", NOWHERE,
                              FAULT_MISTAKE});
    resolve_labels(compiler, first_address);
    add_frames(compiler, first_address, first_sub_address);
    if (compiler->options.optimize)
        thread_jumps(code, first_address);
    return code;
}
