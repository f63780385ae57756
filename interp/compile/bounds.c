#include "compile/bounds.h"

#include <stdio.h>

#include "compile/call.h"
#include "compile/emit.h"
#include "compile/operand.h"
#include "runtime/array.h"

// A bound is kept with BIAS added, and NOT_FOUND stands for none so far. One dimension beyond the
// last says whether the array is given bounds through this slot.
enum { VARIES = 0, BIAS = 1 - INT16_MIN, IS_SIZED = RANK_LIMIT };

// Takes in a bound, and returns what is then known.
static int merge(Compiler *compiler, int array, int dimension, int bound) {
    char key[32];
    snprintf(key, sizeof key, "%d %d", array, dimension);
    int known = names_find(&compiler->lower_bounds, key);
    if (bound == NOT_FOUND || bound == known || known == VARIES)
        return known;
    compiler->again = true;
    names_set(&compiler->lower_bounds, key, known = known == NOT_FOUND ? bound : VARIES);
    return known;
}

void bounds_note_dim(Compiler *compiler, int array, int dimension, Operand lowest) {
    merge(compiler, array, IS_SIZED, VARIES);
    merge(compiler, array, dimension,
          operand_is_constant(compiler, lowest) ? (int)operand_value(compiler, lowest) + BIAS
                                                : VARIES);
}

void bounds_note_passing(Compiler *compiler, int array, int parameter) {
    bool flows_back = merge(compiler, parameter, IS_SIZED, NOT_FOUND) != NOT_FOUND;
    if (flows_back)
        merge(compiler, array, IS_SIZED, VARIES);
    for (int i = 0; i < RANK_LIMIT; i++) {
        int bound = merge(compiler, parameter, i, merge(compiler, array, i, NOT_FOUND));
        if (flows_back)
            merge(compiler, array, i, bound);
    }
}

Operand bounds_rebase(Compiler *compiler, Operand array, int dimension, Operand subscript) {
    int known =
        compiler->dialect->lower_bounds ? merge(compiler, array.slot, dimension, NOT_FOUND) : BIAS;
    if (known == BIAS)
        return subscript;
    Operand lowest = known > VARIES
                         ? operand_whole(compiler, TYPE_INTEGER, known - BIAS)
                         : call_builtin(compiler, KEYWORD_LBOUND, 2,
                                        (Operand[]){array, operand_whole(compiler, TYPE_INTEGER,
                                                                         dimension + 1)});
    return emit_value(compiler, OP_SUB_I, TYPE_INTEGER, subscript.slot, lowest.slot);
}
