// A number, a blank and a format go through every step of PRINT USING, and through IBasic's USING.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "runtime/builtins.h"
#include "runtime/string.h"
#include "workspace/workspace.h"

extern const Builtin using_builtins[];

typedef struct {
    Runtime *runtime;
    const Dialect *dialect;
    const Builtin *row;
    double number;
    String format, result;
} Call;

static double within(double number, double largest) {
    return fmax(fmin(number, largest), -largest);
}

static void perform(void *context) {
    Call *call = context;
    bool is_gw = call->dialect == &dialect_gw;
    double real = within(call->number, is_gw ? 1.7e38 : 1.7e308);
    if (is_gw && fabs(real) < 3e-39) // GW-BASIC has no such number
        real = 0;
    Value arguments[ARGUMENT_LIMIT] = {0}, *next = arguments;
    for (const char *letter = strchr(call->row->signature, ':'); *letter; letter++)
        switch (*letter) {
        case 's': next++->string = &call->format; break;
        case 'i': next++->integer = (int)within(real, INT16_MAX); break;
        case 'f': next++->single = (float)within(real, 1.7e38); break;
        case 'l': next++->wide = (int64_t)within(real, INT32_MAX); break;
        case 'd': next++->real = real; break;
        default: break;
        }
    call->runtime->dialect = call->dialect;
    call->row->function(call->runtime, &(Value){.string = &call->result}, arguments);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Workspace *workspace = workspace_new(&(Settings){
        .engine = ENGINE_VM, .runtime.memory_limit = 1 << 26, .input = -1, .output = -1});
    char *text = copy_text((const char *)bytes, length), *format = NULL;
    Call call = {.runtime = workspace->runtime, .number = strtod(text, &format)};
    format += *format == ' ';
    call.format = (String){.text = format, .length = (int)(text + length - format)};
    for (call.row = using_builtins; call.row->keyword && call.format.length; call.row++) {
        call.dialect = call.row->family == FAMILY_IBASIC                 ? &dialect_ibasic
                       : length % 2 || call.row->family == FAMILY_QBASIC ? &dialect_qbasic
                                                                         : &dialect_gw;
        runtime_protect(call.runtime, perform, &call);
    }
    string_free(call.runtime, &call.result);
    free(text);
    workspace_free(workspace);
    return 0;
}
