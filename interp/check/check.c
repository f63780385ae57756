#include "check/check.h"

#include "compile/compile.h"
#include "syntax/parse.h"

static bool needs_other_lines(ErrorCode error) {
    return error == ERROR_UNDEFINED_LINE || error == ERROR_UNDEFINED_FUNCTION ||
           error == ERROR_FOR_WITHOUT_NEXT || error == ERROR_NEXT_WITHOUT_FOR ||
           error == ERROR_WHILE_WITHOUT_WEND || error == ERROR_WEND_WITHOUT_WHILE ||
           error == ERROR_TYPE_MISMATCH;
}

static void add_mistakes(const Listing *listing, int lone_line, Diagnostics *found) {
    Program program = parse_listing(listing);
    Runtime *runtime = runtime_new(NULL, &(RuntimeOptions){.memory_limit = SIZE_MAX});
    runtime->dialect = listing->dialect;
    Compiler *compiler = compiler_new(&program, runtime, (CompileOptions){.types_by_text = true});
    const Code *code = compiler_update(compiler);
    LIST_EACH (CodeFault, fault, code->faults) {
        if (!fault->is_mistake || (lone_line >= 0 && needs_other_lines(fault->error)))
            continue;
        Position where = {lone_line < 0 ? fault->where.line : lone_line, fault->where.column};
        diagnose(found, SEVERITY_ERROR, where, "%s%s%s", error_wording(fault->error),
                 fault->cause ? ": " : "", fault->cause ? fault->cause : "");
    }
    compiler_free(compiler);
    runtime_free(runtime);
    program_free(&program);
}

void check_listing(const Listing *listing, Diagnostics *found) {
    add_mistakes(listing, -1, found);
}

void check_line(const Listing *listing, int line_index, Diagnostics *found) {
    Listing alone = {.dialect = listing->dialect, .codepage = listing->codepage};
    listing_append(&alone, listing->lines.items[line_index]);
    add_mistakes(&alone, line_index, found);
    listing_clear(&alone);
}
