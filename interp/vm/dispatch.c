// The portable engine: one short body for each opcode.
#include <math.h>
#include <stdlib.h>

#include "base/process.h"
#include "runtime/arithmetic.h"
#include "runtime/array.h"
#include "runtime/string.h"
#include "vm/machine.h"

#define A slots[ip->a]
#define B slots[ip->b]
#define C slots[ip->c]
#define D slots[ip->d]

#define DISPATCH() goto *bodies[ip->op]
#define NEXT() goto *bodies[(++ip)->op]
// Counting jumps is the only cost of Ctrl-C and of finding hot code.
#define GO(address)                  \
    do {                             \
        ip = code + (address);       \
        if (RARELY(--countdown < 0)) \
            goto check;              \
        DISPATCH();                  \
    } while (0)
#define GO_IF(condition, address) \
    if (condition)                \
        GO(address);              \
    NEXT()

// Whatever may raise needs to know where it is.
#define AT_IP(call) (runtime->address = (int)(ip - code), call)
#define RARELY(condition) __builtin_expect(!!(condition), 0)

#define FLOAT_RESULT(member, Real, value, in_range, largest)                          \
    {                                                                                 \
        Real result = value;                                                          \
        A.member = RARELY(!(absolute(result) <= largest)) ? AT_IP(in_range) : result; \
        NEXT();                                                                       \
    }
#define SINGLE_RESULT(value) \
    FLOAT_RESULT(single, float, value, single_in_range(runtime, result), largest_single)
#define DOUBLE_RESULT(value) \
    FLOAT_RESULT(real, double, value, double_in_range(runtime, result), largest_double)
#define NARROW_RESULT(value)                                                                       \
    {                                                                                              \
        int32_t result = value;                                                                    \
        A.integer = RARELY(result != (int16_t)result) ? AT_IP(narrowed(runtime, result)) : result; \
        NEXT();                                                                                    \
    }
#define LONG_RESULT(value)                     \
    {                                          \
        int64_t result = value;                \
        if (RARELY(result != (int32_t)result)) \
            goto long_overflow;                \
        A.wide = result;                       \
        NEXT();                                \
    }
#define absolute(x) _Generic(x, float : fabsf, double : fabs)(x)

#define WRAPPING(name, operator)                                                        \
    name##_I : A.integer = (int32_t)((uint32_t)B.integer operator(uint32_t) C.integer); \
    NEXT();                                                                             \
    name##_L : A.wide = (int64_t)((uint64_t)B.wide operator(uint64_t) C.wide);          \
    NEXT()

#define ARITHMETIC(name, operator, of_singles, of_packed)   \
    WRAPPING(name, operator);                               \
    name##_H : NARROW_RESULT(B.integer operator C.integer); \
    name##_W : LONG_RESULT(B.wide operator C.wide);         \
    name##_F : SINGLE_RESULT(of_singles);                   \
    name##_D : DOUBLE_RESULT(microsoft ? of_packed(B.real, C.real) : B.real operator C.real)

#define COMPARISONS(suffix, member)                                                         \
    IF_EQ_##suffix : GO_IF(A.member == B.member, ip->c);                                    \
    IF_NE_##suffix : GO_IF(A.member != B.member, ip->c);                                    \
    IF_LT_##suffix : GO_IF(A.member < B.member, ip->c);                                     \
    IF_LE_##suffix : GO_IF(A.member <= B.member, ip->c);                                    \
    COMPARE_##suffix : A.integer = truth(ip->d, B.member < C.member, B.member == C.member); \
    NEXT()

#define OFFSET_OF_ELEMENT()                                   \
    (RARELY((uint32_t)C.integer >= B.array->length) && !ip->d \
         ? AT_IP(array_offset(runtime, B.array, 1, &C))       \
         : C.integer)

#define SIZED(size, Bits, member)                                   \
    MOVE_##size : A.member = B.member;                              \
    NEXT();                                                         \
    LOAD_##size : offset = OFFSET_OF_ELEMENT();                     \
    A.member = ((Bits *)B.array->elements)[offset];                 \
    NEXT();                                                         \
    STORE_##size : offset = OFFSET_OF_ELEMENT();                    \
    ((Bits *)B.array->elements)[offset] = A.member;                 \
    NEXT();                                                         \
    SAVE_##size : stack->top[1 + ip->b].saved.member = A.member;    \
    NEXT();                                                         \
    RESTORE_##size : A.member = stack->top[1 + ip->b].saved.member; \
    NEXT()

#define MAKE_ROOM()                         \
    if (RARELY(stack->top >= stack->limit)) \
    AT_IP(stack_grow(stack, runtime, machine->code->most_saves))

static inline int32_t truth(Relation relation, bool less, bool equal) {
    return -(relation == RELATION_EQ   ? equal
             : relation == RELATION_NE ? !equal
                                       : less | (equal & (relation == RELATION_LE)));
}

static inline Frame *push_loop(Stack *stack, const Instruction *instruction) {
    Frame *frame = stack->top = stack_without_loop(stack->top, instruction->e) + 1;
    frame->tag = instruction->e;
    frame->counter = instruction->a;
    return frame;
}

static int any_offset(Runtime *runtime, const Instruction *offset, Array *array, Value before,
                      Value subscript) {
    int rank = offset_rank(offset), axis = offset_axis(offset);
    if (array->rank != rank || (uint32_t)subscript.integer >= array->extents[axis] ||
        (axis == 1 && (uint32_t)before.integer >= array->extents[0])) {
        Value subscripts[RANK_LIMIT] = {{.integer = axis == 1 ? before.integer : 0}};
        subscripts[axis] = subscript;
        array_offset(runtime, array, rank, subscripts);
    }
    return before.integer * (int)array->extents[axis] + subscript.integer;
}

// Deals with signals and offers the code to the accelerator. Returns the next countdown.
static int pause_between_statements(Machine *machine) {
    Runtime *runtime = machine->runtime;
    if (!code_starts_statement(machine->code, runtime->address))
        return 0;
    if (pending_signal)
        runtime->platform->attend(runtime);
    if (!machine->accelerator.offer)
        return JUMPS_BETWEEN_CHECKS;
    return machine->accelerator.offer(machine->accelerator.context, machine);
}

// It ends only through runtime_halt or runtime_raise.
void machine_dispatch(void *context) { // NOLINT(readability-function-size)
    static const void *const bodies[] = {
#define OPCODE(name, roles) &&name,
#include "vm/opcodes.h"
#undef OPCODE
    };
    Machine *const machine = context;
    Runtime *const runtime = machine->runtime;
    Stack *const stack = &machine->stack;
    Value *const slots = runtime->variables.values.items;
    const Instruction *const code = machine->code->instructions.items,
                             *ip = code + runtime->address;
    const float largest_single = single_limit(runtime->dialect);
    const double largest_double = held_double_limit(runtime);
    const bool microsoft = has_microsoft_operators(runtime);
    int countdown, offset, target;
    Frame *frame;
    stack_prepare(stack, runtime, machine->code->most_saves);

    // clang-format off
check:
    countdown = AT_IP(pause_between_statements(machine));
    ip = code + runtime->address;
    DISPATCH();

    SIZED(32, int32_t, integer);
    SIZED(64, int64_t, wide);
    ARITHMETIC(ADD, +, single_sum(microsoft, B.single, C.single), packed_sum);
    ARITHMETIC(SUB, -, single_sum(microsoft, B.single, -C.single), packed_difference);
    ARITHMETIC(MUL, *, single_product(microsoft, B.single, C.single), packed_product);
    WRAPPING(AND, &);
    WRAPPING(OR, |);
    WRAPPING(XOR, ^);
    COMPARISONS(I, integer);
    COMPARISONS(L, wide);
    COMPARISONS(F, single);
    COMPARISONS(D, real);

DIV_F:       FLOAT_RESULT(single, float, single_ratio(microsoft, B.single, C.single), single_quotient(runtime, B.single, C.single), largest_single);
DIV_D:       FLOAT_RESULT(real, double, microsoft ? packed_quotient(B.real, C.real) : B.real / C.real, double_quotient(runtime, B.real, C.real), largest_double);
FLOOR_DIV_F: FLOAT_RESULT(single, float, single_floor(single_ratio(microsoft, B.single, C.single)), single_quotient(runtime, B.single, C.single), largest_single);
FLOOR_DIV_D: FLOAT_RESULT(real, double, microsoft ? packed_floor_quotient(B.real, C.real) : floor(B.real / C.real), double_quotient(runtime, B.real, C.real), largest_double);
POWER_F:     FLOAT_RESULT(single, float, single_power(runtime, B.single, C.single), single_power_in_range(runtime, B.single, C.single), largest_single);
POWER_D:     FLOAT_RESULT(real, double, double_power(B.real, C.real), power_in_range(runtime, B.real, result, largest_double), largest_double);
QUOTIENT_I:  A.integer = C.integer > 0 ? B.integer / C.integer : (int32_t)AT_IP(quotient(runtime, B.integer, C.integer)); NEXT();
QUOTIENT_L:  A.wide = AT_IP(quotient(runtime, B.wide, C.wide)); NEXT();
REMAINDER_I: A.integer = C.integer > 0 ? B.integer % C.integer : (int32_t)AT_IP(remainder_of(runtime, B.integer, C.integer)); NEXT();
REMAINDER_L: A.wide = AT_IP(remainder_of(runtime, B.wide, C.wide)); NEXT();
FLOOR_DIV_I: A.integer = (B.integer / C.integer) - (B.integer % C.integer < 0); NEXT();
ABS_I:       A.integer = (int32_t)llabs(B.integer); NEXT();
ABS_F:       A.single = fabsf(B.single); NEXT();
ABS_D:       A.real = fabs(B.real); NEXT();
FLOOR_F:     A.single = single_floor(B.single); NEXT();
FLOOR_D:     A.real = microsoft ? packed_floor(B.real) : floor(B.real); NEXT();
ROUND_D:     A.real = nearbyint(B.real); NEXT();
SQRT_F:      A.single = (float)AT_IP(square_root(runtime, widened(B.single))); NEXT();
SQRT_D:      A.real = AT_IP(square_root(runtime, B.real)); NEXT();

I_TO_L:      A.wide = B.integer; NEXT();
I_TO_F:      A.single = microsoft ? (float)microsoft_guarded(B.integer) : (float)B.integer; NEXT();
I_TO_D:      A.real = microsoft ? packed_from(B.integer) : B.integer; NEXT();
L_TO_I:      A.integer = (int32_t)B.wide; NEXT();
L_TO_D:      A.real = (double)B.wide; NEXT();
F_TO_D:      A.real = microsoft ? packed_of_single(B.single) : B.single; NEXT();
D_TO_F:      SINGLE_RESULT(microsoft ? single_of_packed(B.real) : (float)B.real);
D_TO_L:      A.wide = AT_IP(cut_to_wide(runtime, B.real)); NEXT();
F_TO_H:      NARROW_RESULT(rounded(B.single));
D_TO_H:      NARROW_RESULT(rounded(microsoft ? packed_cut(B.real) : B.real));
NARROW:      NARROW_RESULT(B.integer);
NARROW_L:    LONG_RESULT(B.wide);
long_overflow:
    AT_IP(runtime_raise(runtime, ERROR_OVERFLOW, "a LONG runs from -2147483648 to 2147483647"));
REQUIRE:
    if (RARELY(A.integer < ip->b || A.integer > ip->c))
        AT_IP(runtime_require(runtime, A.integer, ip->b, ip->c, "the value"));
    NEXT();

ELEMENT_S:
    offset = OFFSET_OF_ELEMENT();
    A.string = (String *)B.array->elements + offset;
    NEXT();
OFFSET:
    if (RARELY(ip->e || (uint32_t)C.integer >= B.array->rows || (uint32_t)D.integer >= B.array->columns))
        A.integer = AT_IP(any_offset(runtime, ip, B.array, C, D));
    else
        A.integer = C.integer * (int32_t)B.array->columns + D.integer;
    NEXT();

IF_EQ_S:     GO_IF(!string_compare(A.string, B.string), ip->c);
IF_NE_S:     GO_IF(string_compare(A.string, B.string), ip->c);
COPY_S:      AT_IP(string_copy(runtime, A.string, B.string)); NEXT();
APPEND_S:    AT_IP(string_append(runtime, A.string, B.string)); NEXT();
SLICE_S:     AT_IP(string_slice(runtime, A.string, B.string, C.integer, D.integer)); NEXT();
ORDER_S:     A.integer = string_compare(B.string, C.string); NEXT();
LENGTH:      A.integer = B.string->length; NEXT();
SET_CHAR:    AT_IP(string_set_character(runtime, A.string, B.integer)); NEXT();
APPEND_CHAR: AT_IP(string_append_character(runtime, A.string, B.integer)); NEXT();
TEXT_I:      AT_IP(string_set_whole(runtime, A.string, B.integer, ip->c)); NEXT();
TEXT_F:      AT_IP(string_set_single(runtime, A.string, B.single, ip->c)); NEXT();
FIND_CHAR:   A.integer = string_find_character(B.string, C.integer); NEXT();
DIGIT:       A.integer = B.integer >= '0' && B.integer <= '9' ? B.integer - '0' : 0; NEXT();
CHAR_AT:
    A.integer = (uint32_t)C.integer - 1 < (uint32_t)B.string->length
                    ? (unsigned char)B.string->text[C.integer - 1]
                    : AT_IP(string_character_outside(runtime, C.integer));
    NEXT();

JUMP: GO(ip->a);
COUNT_UP:
    GO_IF(!__builtin_add_overflow(A.integer, B.integer, &A.integer) && A.integer <= C.integer, ip->d);
FOR_H:
    MAKE_ROOM();
    frame = push_loop(stack, ip);
    frame->whole_limit = B.integer;
    frame->whole_step = C.integer;
    if (ip->d == NO_ADDRESS || !is_beyond((float)A.integer, (float)B.integer, (float)C.integer))
        NEXT();
    stack->top--;
    GO(ip->d);
FOR_F:
    MAKE_ROOM();
    frame = push_loop(stack, ip);
    frame->limit = B.single;
    frame->step = C.single;
    if (ip->d == NO_ADDRESS || !is_beyond(A.single, B.single, C.single))
        NEXT();
    stack->top--;
    GO(ip->d);
NEXT_H: {
    frame = stack->top;
    int64_t next = (int64_t)A.integer + frame->whole_step;
    if (RARELY(frame->tag != ip->e || next != (int16_t)next))
        goto NEXT_ANY;
    A.integer = (int32_t)next;
    if (frame->whole_step > 0 ? next <= frame->whole_limit : !frame->whole_step || next >= frame->whole_limit)
        GO(ip->c);
    stack->top--;
    NEXT();
}
NEXT_F: {
    frame = stack->top;
    float next = single_sum(microsoft, A.single, frame->step);
    if (RARELY(frame->tag != ip->e || !(fabsf(next) <= largest_single)))
        goto NEXT_ANY;
    A.single = next;
    if (!is_beyond(next, frame->limit, frame->step))
        GO(ip->c);
    stack->top--;
    NEXT();
}
NEXT_ANY:
    target = AT_IP(stack_next(stack, runtime, machine->code, ip));
    GO_IF(target != NO_ADDRESS, target);
GOSUB:
    MAKE_ROOM();
    frame = ++stack->top;
    frame->tag = FRAME_GOSUB;
    frame->resume = ip->b;
    GO(ip->a);
RETURN:      GO(AT_IP(stack_return(stack, runtime)));
DROP_GOSUB:
    if (!ip->a)
        AT_IP(stack_return(stack, runtime));
    while (ip->a && stack->top->tag != FRAME_BOTTOM)
        stack->top--;
    NEXT();
RESUME:      GO(AT_IP(machine_resume(machine, ip)));

CALL:
    MAKE_ROOM();
    stack->top += ip->b + 1;
    stack->top->tag = FRAME_BOTTOM;
    stack->top->resume = (int)(ip - code) + 1;
    GO(ip->a);
LEAVE:
    ip = code + stack->top->resume;
    stack->top -= ip[-1].b + 1;
    DISPATCH();

BUILTIN:
BUILTIN_S:
    AT_IP(machine->code->builtins.items[ip->b]->function(runtime, ip->a == NO_SLOT ? NULL : &A, slots));
    NEXT();
REQUEST:
    machine->request = machine->code->builtins.items[ip->a];
    AT_IP(runtime_halt(runtime, HALT_REQUEST));
RAISE:       AT_IP(machine_raise(machine, &machine->code->faults.items[ip->a]));
RAISE_UNLESS:
    if (RARELY(A.integer != B.integer))
        AT_IP(machine_raise(machine, &machine->code->faults.items[ip->c]));
    NEXT();
WATCH:       GO(AT_IP(machine_watch(machine, ip->a)));
    // clang-format on
}
