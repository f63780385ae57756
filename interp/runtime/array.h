// Arrays. Elements lie row by row, and element 0 exists even under OPTION BASE 1.
#pragma once

#include "runtime/builtins.h"

// The subscripts, the array and their count travel in a built-in's arguments. An array of any
// more dimensions, each of two elements, would not have fitted GW-BASIC's memory.
enum { RANK_LIMIT = ARGUMENT_LIMIT - 2 };

struct Array {
    void *elements;
    // Each is 0 in an array of any other rank, so that one comparison checks rank and bound.
    uint32_t length;
    uint32_t rows, columns;
    int rank; // 0 until it has dimensions
    uint32_t extents[RANK_LIMIT];
    int32_t lowest[RANK_LIMIT]; // compiled code subtracts these from its subscripts
    bool is_static;             // ERASE leaves it its bounds
    size_t count;
    Type type;
};

static inline size_t element_size(Type type) {
    Kind kind = kind_of(type);
    return kind == KIND_STRING                           ? sizeof(String)
           : kind == KIND_INTEGER || kind == KIND_SINGLE ? 4
                                                         : 8;
}

// Checks the subscripts. An array without dimensions first gets GW-BASIC's eleven elements a side.
int array_offset(Runtime *runtime, Array *array, int rank, const Value *subscripts);
void array_erase(Runtime *runtime, Array *array);
