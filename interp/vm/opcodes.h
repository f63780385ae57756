// The one list of opcodes. It gives the enum, the dispatch table, the disassembler, and the roles
// of the operands a to e for every pass that reads bytecode:
//
//   r  a slot that is read     w  a slot that is written     x  both
//   t  an address to jump to   n  a plain number
//
// A slot operand may be NO_SLOT. A string or array operand is a pointer, so it is read even where
// what it points at changes. Suffixes: I 32-bit integer, H the same held to 16 bits, L 64-bit
// integer, W the same held to 32 bits, F single, D double, S string, 32 and 64 any value of that
// size.
// F and D follow the arithmetic in force; see runtime/arithmetic.h.
// An instruction that fails has stored nothing, so it can be run again.

// clang-format off
OPCODE(MOVE_32,      "wr")    // a = b
OPCODE(MOVE_64,      "wr")

OPCODE(ADD_I,        "wrr")   // a = b + c, wrapping
OPCODE(ADD_L,        "wrr")
OPCODE(ADD_F,        "wrr")   // floats beyond the dialect's range are an Overflow
OPCODE(ADD_D,        "wrr")
OPCODE(SUB_I,        "wrr")   // a = b - c
OPCODE(SUB_L,        "wrr")
OPCODE(SUB_F,        "wrr")
OPCODE(SUB_D,        "wrr")
OPCODE(MUL_I,        "wrr")   // a = b * c
OPCODE(MUL_L,        "wrr")
OPCODE(MUL_F,        "wrr")
OPCODE(MUL_D,        "wrr")
OPCODE(ADD_H,        "wrr")   // ADD_I and NARROW in one
OPCODE(SUB_H,        "wrr")
OPCODE(MUL_H,        "wrr")
OPCODE(ADD_W,        "wrr")   // ADD_L and NARROW_L in one
OPCODE(SUB_W,        "wrr")
OPCODE(MUL_W,        "wrr")
OPCODE(DIV_F,        "wrr")   // a = b / c
OPCODE(DIV_D,        "wrr")
OPCODE(POWER_F,      "wrr")   // a = b ^ c
OPCODE(POWER_D,      "wrr")
OPCODE(QUOTIENT_I,   "wrr")   // a = b / c, cut towards zero
OPCODE(QUOTIENT_L,   "wrr")
OPCODE(REMAINDER_I,  "wrr")   // a = what that leaves, with the sign of b
OPCODE(REMAINDER_L,  "wrr")
OPCODE(FLOOR_DIV_I,  "wrr")   // a = INT(b / c), where c is a positive constant
OPCODE(FLOOR_DIV_F,  "wrr")   // the same for any c
OPCODE(FLOOR_DIV_D,  "wrr")
OPCODE(AND_I,        "wrr")   // a = b AND c, bit by bit
OPCODE(AND_L,        "wrr")
OPCODE(OR_I,         "wrr")
OPCODE(OR_L,         "wrr")
OPCODE(XOR_I,        "wrr")
OPCODE(XOR_L,        "wrr")
OPCODE(ABS_I,        "wr")    // a = ABS(b)
OPCODE(ABS_F,        "wr")
OPCODE(ABS_D,        "wr")
OPCODE(FLOOR_F,      "wr")    // a = INT(b)
OPCODE(FLOOR_D,      "wr")
OPCODE(ROUND_D,      "wr")    // a = the whole number nearest to b, a half to even; IEEE only
OPCODE(SQRT_F,       "wr")    // a = SQR(b)
OPCODE(SQRT_D,       "wr")

OPCODE(I_TO_L,       "wr")    // a = b, converted
OPCODE(I_TO_F,       "wr")
OPCODE(I_TO_D,       "wr")
OPCODE(L_TO_I,       "wr")    // keeps the low half
OPCODE(L_TO_D,       "wr")
OPCODE(F_TO_D,       "wr")
OPCODE(D_TO_F,       "wr")
OPCODE(D_TO_L,       "wr")    // cuts the fraction off
OPCODE(F_TO_H,       "wr")    // rounds a half away from zero; Overflow beyond 16 bits
OPCODE(D_TO_H,       "wr")
OPCODE(NARROW,       "wr")    // a = b; Overflow beyond 16 bits
OPCODE(NARROW_L,     "wr")    // a = b; Overflow beyond 32 bits
OPCODE(REQUIRE,      "rnn")   // Illegal function call unless b <= a <= c

OPCODE(COMPARE_I,    "wrrn")  // a = -1 if b and c stand in the Relation d, else 0
OPCODE(COMPARE_L,    "wrrn")
OPCODE(COMPARE_F,    "wrrn")
OPCODE(COMPARE_D,    "wrrn")
OPCODE(IF_EQ_I,      "rrt")   // go to c if a = b
OPCODE(IF_EQ_L,      "rrt")
OPCODE(IF_EQ_F,      "rrt")
OPCODE(IF_EQ_D,      "rrt")
OPCODE(IF_NE_I,      "rrt")   // go to c if a <> b
OPCODE(IF_NE_L,      "rrt")
OPCODE(IF_NE_F,      "rrt")
OPCODE(IF_NE_D,      "rrt")
OPCODE(IF_LT_I,      "rrt")   // go to c if a < b
OPCODE(IF_LT_L,      "rrt")
OPCODE(IF_LT_F,      "rrt")
OPCODE(IF_LT_D,      "rrt")
OPCODE(IF_LE_I,      "rrt")   // go to c if a <= b
OPCODE(IF_LE_L,      "rrt")
OPCODE(IF_LE_F,      "rrt")
OPCODE(IF_LE_D,      "rrt")
OPCODE(IF_EQ_S,      "rrt")
OPCODE(IF_NE_S,      "rrt")

OPCODE(LOAD_32,      "wrrn")  // a = b(c); with d, c is an offset that has been checked
OPCODE(LOAD_64,      "wrrn")
OPCODE(STORE_32,     "rrrn")  // b(c) = a
OPCODE(STORE_64,     "rrrn")
OPCODE(ELEMENT_S,    "wrrn")  // a points at the string b(c)
OPCODE(OFFSET,       "wrrrn") // a = the offset of b(c, d); for more subscripts, see offset_axis

OPCODE(COPY_S,       "rr")    // a$ = b$
OPCODE(APPEND_S,     "rr")    // a$ = a$ + b$
OPCODE(SLICE_S,      "rrrr")  // a$ becomes a view of MID$(b$, c, d)
OPCODE(ORDER_S,      "wrr")   // a is negative, zero or positive as b$ is before, at or after c$
OPCODE(LENGTH,       "wr")    // a = LEN(b$)
OPCODE(CHAR_AT,      "wrr")   // a = the code of MID$(b$, c, 1), or NO_CHARACTER
OPCODE(SET_CHAR,     "rr")    // a$ = the character b
OPCODE(APPEND_CHAR,  "rr")    // a$ = a$ + the character b
OPCODE(TEXT_I,       "rrn")   // a$ = STR$(b), in the SignStyle c
OPCODE(TEXT_F,       "rrn")
OPCODE(FIND_CHAR,    "wrr")   // a = INSTR(b$, the character c)
OPCODE(DIGIT,        "wr")    // a = VAL(the character b)

OPCODE(JUMP,         "t")     // go to a
OPCODE(COUNT_UP,     "xrrt")  // a += b; go to d if a <= c, unless the sum has wrapped
OPCODE(FOR_H,        "rrrtn") // record loop e: counter a, limit b, step c; if empty, go to d instead
OPCODE(FOR_F,        "rrrtn")
OPCODE(NEXT_H,       "xrtnn") // step loop e and go to c; b is its step if constant, d a NextSearch
OPCODE(NEXT_F,       "xrtnn")
OPCODE(NEXT_ANY,     "r")     // step the latest loop that counts with a, or the latest of all
OPCODE(GOSUB,        "tt")    // go to a, and later return to b
OPCODE(RETURN,       "")
OPCODE(DROP_GOSUB,   "n")     // as RETURN, but stay here; with a, drop all above the latest CALL
OPCODE(RESUME,       "nt")    // leave an error handler: to b, or else to retry, or with a to go on

OPCODE(CALL,         "tn")    // call the sub at a, above b saved values
OPCODE(LEAVE,        "")      // return from it
OPCODE(SAVE_32,      "rn")    // keep a as the b-th value of the coming call
OPCODE(SAVE_64,      "rn")
OPCODE(RESTORE_32,   "wn")    // fetch it back
OPCODE(RESTORE_64,   "wn")

OPCODE(BUILTIN,      "wn")    // a = built-in b, of the argument slots
OPCODE(BUILTIN_S,    "rn")    // a$ = the same
OPCODE(REQUEST,      "n")     // stop, for the machine's owner to perform built-in a
OPCODE(RAISE,        "n")     // raise fault a
OPCODE(RAISE_UNLESS, "rrn")   // raise fault c unless a = b
OPCODE(WATCH,        "nn")    // before statement a: poll for events; without b, trace and keep pace too
// clang-format on
