#include "runtime/array.h"

#include <string.h>

#include "base/sizing.h"
#include "runtime/string.h"

enum { DEFAULT_EXTENT = 11 };

static void give_dimensions(Runtime *runtime, Array *array, int rank, const uint32_t *extents) {
    size_t count = 1;
    for (int i = 0; i < rank; i++)
        if ((count *= extents[i]) > INT32_MAX)
            runtime_raise(runtime, ERROR_OUT_OF_MEMORY, "an array has at most %d elements",
                          INT32_MAX);
    array->elements = runtime_resize(runtime, NULL, 0, count * element_size(array->type));
    array->count = count;
    array->rank = rank;
    for (int i = 0; i < rank; i++)
        array->extents[i] = extents[i];
    array->length = rank == 1 ? extents[0] : 0;
    array->rows = rank == 2 ? extents[0] : 0;
    array->columns = rank == 2 ? extents[1] : 0;
    if (runtime->option_base < 0)
        runtime->option_base = 0;
}

static void require_dimensions(Runtime *runtime, const Array *array) {
    if (!array->rank)
        runtime_raise(runtime, ERROR_SUBSCRIPT, "the array's %s",
                      runtime->dialect->lower_bounds ? "DIM has not run, or it has been erased"
                                                     : "DEF has not run yet");
}

int array_offset(Runtime *runtime, Array *array, int rank, const Value *subscripts) {
    for (int i = 0; i < rank; i++)
        if (subscripts[i].integer < 0 && runtime->dialect->implicit_arrays)
            runtime_raise(runtime, runtime->dialect->negative_subscript,
                          "the subscript is %d, but cannot be negative", subscripts[i].integer);
    if (!array->rank && runtime->dialect->implicit_arrays) {
        uint32_t extents[RANK_LIMIT];
        for (int i = 0; i < rank; i++)
            extents[i] = DEFAULT_EXTENT;
        give_dimensions(runtime, array, rank, extents);
    }
    require_dimensions(runtime, array);
    if (rank != array->rank)
        runtime_raise(runtime, ERROR_SUBSCRIPT, "the array takes %d subscript%s, not %d",
                      array->rank, array->rank == 1 ? "" : "s", rank);
    int offset = 0;
    for (int i = 0; i < rank; i++) {
        int subscript = subscripts[i].integer, extent = (int)array->extents[i];
        if (subscript < 0 || subscript >= extent)
            runtime_raise(
                runtime, subscript < 0 ? runtime->dialect->negative_subscript : ERROR_SUBSCRIPT,
                "the subscript is %d, but runs from %d to %d", subscript + array->lowest[i],
                runtime->option_base + array->lowest[i], extent - 1 + array->lowest[i]);
        offset = offset * extent + subscript;
    }
    return offset;
}

static void free_strings(Runtime *runtime, Array *array) {
    for (size_t i = 0; array->type == TYPE_STRING && i < array->count; i++)
        string_free(runtime, (String *)array->elements + i);
}

void array_erase(Runtime *runtime, Array *array) {
    free_strings(runtime, array);
    runtime_resize(runtime, array->elements, array->count * element_size(array->type), 0);
    *array = (Array){.type = array->type};
}

// The next four take an array, its element type times 256 plus its rank, and then the subscripts.
static int rank_of(const Value *args) {
    return args[1].integer & 0xff;
}

BUILTIN(offset) {
    result->integer = array_offset(runtime, args[0].array, rank_of(args), args + 2);
}

BUILTIN(dim) {
    uint32_t extents[RANK_LIMIT];
    for (int i = 0; i < rank_of(args); i++)
        extents[i] = runtime_require(runtime, args[2 + i].integer, 0, INT16_MAX, "a bound") + 1;
    if (args[0].array->rank)
        runtime_raise(runtime, ERROR_DUPLICATE_DEFINITION,
                      "the array has its dimensions already, from a DIM or from its first use");
    for (int i = 0; i < rank_of(args); i++)
        if (args[2 + i].integer < runtime->option_base)
            runtime_raise(runtime, ERROR_SUBSCRIPT, "the bound is below the OPTION BASE");
    give_dimensions(runtime, args[0].array, rank_of(args), extents);
}

BUILTIN(def) {
    uint32_t extents[RANK_LIMIT];
    for (int i = 0; i < rank_of(args); i++)
        extents[i] = runtime_require(runtime, args[2 + i].integer, 1, INT32_MAX, "an array's size");
    array_erase(runtime, args[0].array);
    args[0].array->type = (Type)(args[1].integer >> 8);
    give_dimensions(runtime, args[0].array, rank_of(args), extents);
}

// This takes a lowest and a highest subscript for each dimension, and then a Sizing.
BUILTIN(set_bounds) {
    Array *array = args[0].array;
    int rank = (rank_of(args) - 1) / 2;
    Sizing sizing = args[1 + rank_of(args)].integer;
    if (array->rank && (sizing == SIZING_ONCE || (array->is_static && sizing == SIZING_AFRESH)))
        runtime_raise(runtime, ERROR_DUPLICATE_DEFINITION, "the array has its dimensions already");
    uint32_t extents[RANK_LIMIT] = {0};
    for (int i = 0; i < rank; i++) {
        int lowest = args[2 + 2 * i].integer, highest = args[3 + 2 * i].integer;
        if (highest < lowest)
            runtime_raise(runtime, ERROR_SUBSCRIPT, "the bounds %d TO %d are not in order", lowest,
                          highest);
        extents[i] = highest - lowest + 1;
    }
    array_erase(runtime, array);
    array->type = (Type)(args[1].integer >> 8);
    give_dimensions(runtime, array, rank, extents);
    array->is_static = sizing == SIZING_STATIC;
    for (int i = 0; i < rank; i++)
        array->lowest[i] = args[2 + 2 * i].integer;
}

static int dimension_of(Runtime *runtime, const Value *args) {
    int dimension = args[1].integer == OMITTED ? 1 : args[1].integer;
    require_dimensions(runtime, args[0].array);
    if (dimension < 1 || dimension > args[0].array->rank)
        runtime_raise(runtime, ERROR_SUBSCRIPT, "the array has no dimension %d", dimension);
    return dimension - 1;
}

BUILTIN(lower_bound) {
    result->integer = args[0].array->lowest[dimension_of(runtime, args)];
}

BUILTIN(upper_bound) {
    int dimension = dimension_of(runtime, args);
    result->integer = args[0].array->lowest[dimension] + (int)args[0].array->extents[dimension] - 1;
}

BUILTIN(erase_or_clear) {
    Array *array = args[0].array;
    if (!array->is_static) {
        array_erase(runtime, array);
        return;
    }
    free_strings(runtime, array);
    memset(array->elements, 0, array->count * element_size(array->type));
}

// IBasic's list of values fills an array of any rank in order.
BUILTIN(require_count) {
    if ((size_t)args[1].integer > args[0].array->count)
        runtime_raise(runtime, ERROR_SUBSCRIPT, "%d values do not fit %zu elements",
                      args[1].integer, args[0].array->count);
}

BUILTIN(erase) {
    if (!args[0].array->rank)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "there is no such array");
    array_erase(runtime, args[0].array);
}

BUILTIN(option_base) {
    if (runtime->option_base >= 0 && runtime->option_base != args[0].integer)
        runtime_raise(runtime, ERROR_DUPLICATE_DEFINITION,
                      "an array or an earlier OPTION BASE has fixed the base at %d",
                      runtime->option_base);
    runtime->option_base = args[0].integer;
}

BUILTIN(subscript_zero) {
    if (runtime->option_base == 1)
        runtime_raise(runtime, ERROR_SUBSCRIPT, "the subscript is 0, under OPTION BASE 1");
}

// The compiler passes the arguments of those with an empty signature itself.
const Builtin array_builtins[] = {
    {HIDDEN_ARRAY_OFFSET, FAMILY_SHARED, "i:", offset},
    {HIDDEN_ARRAY_DIM, FAMILY_GW, ":", dim},
    {HIDDEN_ARRAY_DEF, FAMILY_IBASIC, ":", def},
    {HIDDEN_ARRAY_HOLDS, FAMILY_IBASIC, ":", require_count},
    {HIDDEN_ARRAY_BOUNDS, FAMILY_QBASIC, ":", set_bounds},
    {KEYWORD_LBOUND, FAMILY_QBASIC, "i:ri?", lower_bound},
    {KEYWORD_UBOUND, FAMILY_QBASIC, "i:ri?", upper_bound},
    {HIDDEN_ARRAY_ERASE, FAMILY_QBASIC, ":", erase_or_clear},
    {HIDDEN_ARRAY_ERASE, FAMILY_GW, ":", erase},
    {HIDDEN_ARRAY_ZERO, FAMILY_GW, ":", subscript_zero},
    {HIDDEN_OPTION_BASE, FAMILY_GW, ":i", option_base},
    {0},
};
