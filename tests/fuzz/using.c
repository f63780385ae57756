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
    const Builtin *row;
    double number;
    String format, result;
} Call;

static double within(double number, double largest) {
    return fmax(fmin(number, largest), -largest);
}

static void perform(void *context) {
    Call *call = context;
    bool is_gw = call->row->family == FAMILY_GW;
    double real = within(call->number, is_gw ? 1.7e38 : 1.7e308);
    Value arguments[ARGUMENT_LIMIT] = {0}, *next = arguments;
    for (const char *letter = strchr(call->row->signature, ':'); *letter; letter++)
        switch (*letter) {
        case 's': next++->string = &call->format; break;
        case 'i': next++->integer = (int)within(real, INT16_MAX); break;
        case 'f': next++->single = (float)real; break;
        case 'd': next++->real = real; break;
        default: break;
        }
    call->runtime->dialect = is_gw ? &dialect_gw : &dialect_ibasic;
    call->row->function(call->runtime, &(Value){.string = &call->result}, arguments);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Workspace *workspace = workspace_new(&(Settings){
        .engine = ENGINE_VM, .runtime.memory_limit = 1 << 26, .input = -1, .output = -1});
    char *text = copy_text((const char *)bytes, length), *format = NULL;
    Call call = {.runtime = workspace->runtime, .number = strtod(text, &format)};
    format += *format == ' ';
    call.format = (String){.text = format, .length = (int)(text + length - format)};
    for (call.row = using_builtins; call.row->keyword && call.format.length; call.row++)
        runtime_protect(call.runtime, perform, &call);
    string_free(call.runtime, &call.result);
    free(text);
    workspace_free(workspace);
    return 0;
}
