// The lower bounds of arrays. The engines count every dimension from 0, so compiled code subtracts
// the bound from each subscript. Where every DIM that can reach an array agrees on a constant, that
// is known here; otherwise the code asks the array. What a pass learns makes for another pass.
#pragma once

#include "compile/compiler.h"

void bounds_note_dim(Compiler *compiler, int array, int dimension, Operand lowest);
// An array is passed for a parameter.
void bounds_note_passing(Compiler *compiler, int array, int parameter);
// The subscript as the engines count.
Operand bounds_rebase(Compiler *compiler, Operand array, int dimension, Operand subscript);
