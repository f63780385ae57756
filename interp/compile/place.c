#include "compile/place.h"

#include <stdio.h>
#include <string.h>

#include "compile/alias.h"
#include "compile/bounds.h"
#include "compile/call.h"
#include "compile/convert.h"
#include "compile/emit.h"
#include "compile/expression.h"
#include "compile/operand.h"
#include "compile/scope.h"
#include "compile/sub.h"

bool place_is_quiet(Compiler *compiler, const Node *node, Type wanted) {
    if (node->kind == NODE_NUMBER)
        return !is_text(wanted) &&
               (is_float(wanted) || (node->type == TYPE_INTEGER && node->whole <= UINT8_MAX));
    if (node->kind == NODE_VARIABLE)
        return is_text(scope_type_of(compiler, node)) == is_text(wanted);
    if (node->kind == NODE_OPERATOR && node->operation <= OPERATOR_MULTIPLY)
        return !is_text(wanted) && place_is_quiet(compiler, node->child, wanted) &&
               place_is_quiet(compiler, node->child->next, wanted);
    return node->kind == NODE_OMITTED || (node->kind == NODE_STRING && is_text(wanted));
}

bool place_element(Compiler *compiler, const Node *node, const Node *then, Element *element) {
    point_at(compiler, node);
    *element = (Element){
        .rank = node_child_count(node), .length = (int)node->whole, .where = compiler->where};
    element->array = element->rank > RANK_LIMIT
                         ? emit_mistake(compiler, ERROR_SUBSCRIPT,
                                        "an array has at most %d dimensions", RANK_LIMIT)
                         : scope_array(compiler, node->name, element->rank);
    bool sound = element->array.type;
    Operand *subscript = element->subscripts;
    for (const Node *each = node->child; each && sound; each = each->next, subscript++) {
        *subscript = expression_as(compiler, each, TYPE_INTEGER);
        if (sub_is_called_later(compiler, each->next) || sub_is_called_later(compiler, then))
            *subscript = operand_hold(compiler, *subscript);
        sound = subscript->type;
        if (sound && compiler->dialect->errors_wait && each->next &&
            !place_is_quiet(compiler, each->next, TYPE_INTEGER))
            emit(compiler, OP_REQUIRE, subscript->slot, 0, INT16_MAX);
    }
    return sound;
}

static void pass_element(Compiler *compiler, const Element *element) {
    compiler->where = element->where;
    emit_move(compiler, 0, element->array);
    emit_move(compiler, 1,
              operand_whole(compiler, TYPE_INTEGER, element->array.type << 8 | element->rank));
    for (int i = 0; i < element->rank; i++)
        emit_move(compiler, 2 + i, element->subscripts[i]);
}

static Element rebased(Compiler *compiler, const Element *element) {
    Element result = *element;
    for (int i = 0; i < element->rank; i++)
        result.subscripts[i] = bounds_rebase(compiler, element->array, i, element->subscripts[i]);
    return result;
}

static Operand with_length(Compiler *compiler, Operand string, int64_t length) {
    if (length && string.type == TYPE_STRING)
        call_builtin(compiler, HIDDEN_FIX_LENGTH, 2,
                     (Operand[]){string, operand_whole(compiler, TYPE_INTEGER, length)});
    return string;
}

static void check_base(Compiler *compiler, Operand subscript) {
    if (operand_is_constant(compiler, subscript) && operand_value(compiler, subscript) != 0)
        return;
    int past = emit_new_label(compiler);
    emit(compiler, OP_IF_NE_I, subscript.slot, operand_int_slot(compiler, 0), past);
    emit_builtin(compiler, HIDDEN_ARRAY_ZERO, NO_SLOT);
    emit_label(compiler, past);
}

// Emits an instruction that takes the array and an index as its operands b and c.
static void access(Compiler *compiler, const Element *written, Opcode op, int value) {
    compiler->where = written->where;
    const Element counted = rebased(compiler, written), *element = &counted;
    if (!element->rank)
        emit_mistake(compiler, ERROR_SYNTAX, "the array needs a subscript here");
    for (int i = 0; compiler->checks_base && i < element->rank; i++)
        check_base(compiler, element->subscripts[i]);
    // A negative subscript is reported before any that is too large.
    for (int i = 2;
         compiler->dialect->negative_subscript == ERROR_ILLEGAL_CALL && i < element->rank; i++)
        emit(compiler, OP_REQUIRE, element->subscripts[i].slot, 0, INT16_MAX);
    int index = element->subscripts[0].slot;
    for (int axis = 1; axis < element->rank; axis++) {
        int before = index;
        index = operand_temporary(compiler, TYPE_INTEGER).slot;
        emit(compiler, OP_OFFSET, index, element->array.slot, before,
             element->subscripts[axis].slot, offset_operand(element->rank, axis));
    }
    emit(compiler, op, value, element->array.slot, index, element->rank > 1);
}

Operand place_load_element(Compiler *compiler, const Element *element) {
    Type type = element->array.type;
    Operand value =
        type == TYPE_STRING ? operand_pointer(compiler) : operand_temporary(compiler, type);
    access(compiler, element,
           type == TYPE_STRING ? OP_ELEMENT_S : opcode_for_size(OP_LOAD_32, kind_of(type)),
           value.slot);
    return with_length(compiler, value, element->length);
}

void place_store_element(Compiler *compiler, const Element *element, Operand value) {
    Type type = element->array.type;
    if (type == TYPE_STRING)
        place_store(compiler, place_load_element(compiler, element), value);
    else if ((value = convert(compiler, value, type)).type)
        access(compiler, element, opcode_for_size(OP_STORE_32, kind_of(type)), value.slot);
}

Operand place_load(Compiler *compiler, const Node *place) {
    Element element;
    if (place->whole)
        scope_note_reference(compiler, place->name);
    if (place->kind == NODE_VARIABLE)
        return with_length(compiler, scope_variable(compiler, place->name), place->whole);
    return place_element(compiler, place, NULL, &element) ? place_load_element(compiler, &element)
                                                          : NO_OPERAND;
}

Operand place_locate(Compiler *compiler, const Node *place) {
    Element element;
    if (place->kind == NODE_VARIABLE)
        scope_note_reference(compiler, place->name);
    if (place->kind != NODE_ELEMENT)
        return operand_whole(compiler, TYPE_INT64,
                             expression_compile(compiler, place, TYPE_NONE).slot);
    if (!place_element(compiler, place, NULL, &element))
        return NO_OPERAND;
    Operand slot = operand_whole(compiler, TYPE_INT64, element.array.slot);
    if (!element.rank) {
        emit_move(compiler, 0, element.array); // so that locals.c sees it being read
        return slot;
    }
    element = rebased(compiler, &element);
    Operand offset = operand_temporary(compiler, TYPE_INTEGER);
    pass_element(compiler, &element);
    emit_builtin(compiler, HIDDEN_ARRAY_OFFSET, offset.slot);
    offset = emit_value(compiler, OP_I_TO_L, TYPE_INT64, offset.slot, NO_SLOT);
    offset = emit_value(compiler, OP_MUL_L, TYPE_INT64, offset.slot,
                        operand_whole(compiler, TYPE_INT64, 1LL << 32).slot);
    return emit_value(compiler, OP_ADD_L, TYPE_INT64, offset.slot, slot.slot);
}

// NOT_FOUND for a place that has no such flag, unless one is to be made.
static int existence_flag(Compiler *compiler, const Node *place, bool makes) {
    if (!compiler->dialect->strict_swap || place->kind != NODE_VARIABLE)
        return NOT_FOUND;
    Variables *variables = &compiler->runtime->variables;
    char key[80];
    snprintf(key, sizeof key, "exists %.*s %d", (int)strcspn(place->name, SIGILS), place->name,
             scope_type_of(compiler, place));
    return makes ? variables_slot(variables, SLOT_VARIABLE, key, TYPE_INTEGER, false)
                 : variables_find(variables, key, TYPE_INTEGER, false);
}

void place_note_swap(Compiler *compiler, const Node *swap) {
    existence_flag(compiler, swap->child->next, true);
}

void place_create(Compiler *compiler, const Node *place) {
    sub_note_change(compiler, place);
    int flag = existence_flag(compiler, place, false);
    if (flag != NOT_FOUND)
        emit_move(compiler, flag, operand_whole(compiler, TYPE_INTEGER, 1));
}

// A value shows that it exists too, as when CHAIN has handed it on.
static void require_existence(Compiler *compiler, const Node *place) {
    int flag = existence_flag(compiler, place, false);
    if (flag == NOT_FOUND)
        return;
    int exists = emit_new_label(compiler);
    Operand value = place_load(compiler, place), zero = operand_whole(compiler, TYPE_INTEGER, 0);
    emit(compiler, OP_IF_NE_I, flag, zero.slot, exists);
    place_create(compiler, place);
    expression_jump_if(compiler, OPERATOR_UNEQUAL, value,
                       is_text(value.type) ? operand_string(compiler, "") : zero, exists);
    emit(compiler, OP_RAISE,
         emit_fault_index(compiler, (CodeFault){ERROR_ILLEGAL_CALL,
                                                "SWAP's second variable has never been set",
                                                place->where, FAULT_GUARD}));
    emit_label(compiler, exists);
}

static bool refuses_change(Compiler *compiler, const Node *place) {
    const Symbol *symbol = scope_find(compiler, place->name);
    if (symbol && symbol->is_constant)
        emit_mistake(compiler, ERROR_DUPLICATE_DEFINITION, "%.*s is a CONST, and cannot change",
                     (int)strcspn(place->name, "@"), place->name);
    return symbol && symbol->is_constant;
}

Operand place_refer(Compiler *compiler, const Node *place) {
    point_at(compiler, place);
    if (node_fault(place))
        return expression_compile(compiler, place, TYPE_NONE);
    if (!node_is_place(place))
        return emit_mistake(compiler, ERROR_SYNTAX, "a string variable is needed here");
    if (place->kind == NODE_VARIABLE && !scope_find(compiler, place->name))
        scope_note_value(compiler, place->name, operand_string(compiler, ""));
    scope_note_reference(compiler, place->name);
    place_create(compiler, place);
    Operand string = refuses_change(compiler, place)
                         ? NO_OPERAND
                         : convert(compiler, place_load(compiler, place), TYPE_STRING);
    if (place->kind == NODE_VARIABLE || !string.type || !sub_is_called_later(compiler, place->next))
        return string;
    Operand pointer = operand_hidden(compiler, NULL, TYPE_STRING, BORROWED);
    emit_move(compiler, pointer.slot, string);
    return pointer;
}

// A string that is made from numbers alone can be made in the variable.
static bool makes_fresh_string(const Compiler *compiler, const Instruction *made) {
    if (made->op != OP_BUILTIN_S)
        return writes_number_text(made->op);
    const char *signature = compiler->code.builtins.items[made->b]->signature;
    return *signature == 's' && !strpbrk(signature + 1, "sv");
}

void place_store(Compiler *compiler, Operand variable, Operand value) {
    if (is_text(variable.type) &&
        (value = convert_to_character(compiler, value)).type == TYPE_CHARACTER) {
        if (variable.type == TYPE_STRING) {
            emit(compiler, OP_SET_CHAR, variable.slot, value.slot);
            return;
        }
    } else if (!(value =
                     convert(compiler, value, is_text(variable.type) ? TYPE_STRING : variable.type))
                    .type) {
        return;
    }
    Instruction *made = emit_producer(compiler, value);
    if (made && (value.type != TYPE_STRING || makes_fresh_string(compiler, made))) {
        made->a = variable.slot;
        compiler->barrier = compiler->code.instructions.count;
    } else if (value.type == TYPE_STRING) {
        emit(compiler, OP_COPY_S, variable.slot, value.slot);
    } else {
        emit_move(compiler, variable.slot, value);
    }
    alias_update(compiler, variable.slot);
}

static bool is_addition(const Node *node) {
    return node->kind == NODE_OPERATOR && node->operation == OPERATOR_ADD;
}

// What a sum adds to its first term.
static Operand compile_tail(Compiler *compiler, const Node *sum) {
    if (!is_addition(sum->child))
        return expression_compile(compiler, sum->child->next, TYPE_NONE);
    Operand head = compile_tail(compiler, sum->child);
    head = is_text(head.type) ? head : convert(compiler, head, TYPE_STRING);
    return expression_binary(compiler, OPERATOR_ADD, head,
                             expression_compile(compiler, sum->child->next, TYPE_NONE));
}

// A$ = A$ + ... adds in place. Where strings are short, regrouping could move a String too long.
static bool append_in_place(Compiler *compiler, const Node *place, const Node *value) {
    const Node *first = value;
    while (is_addition(first) && (first == value || compiler->dialect->string_limit > UINT16_MAX))
        first = first->child;
    if (!compiler->options.optimize || first == value || first->kind != NODE_VARIABLE ||
        strcmp(first->name, place->name) || scope_type_of(compiler, place) != TYPE_STRING ||
        sub_is_called(compiler, value))
        return false;
    const Symbol *symbol = scope_find(compiler, place->name);
    if (symbol && (symbol->type != TYPE_STRING || symbol->rank))
        return false;
    Operand string = place_refer(compiler, place), tail = compile_tail(compiler, value);
    point_at(compiler, value);
    if (string.type)
        expression_append(compiler, string.slot, tail);
    return true;
}

static void fill_array(Compiler *compiler, const Node *place) {
    Element element = {.array = scope_array(compiler, place->name, RANK_UNKNOWN), .rank = 1};
    if (!element.array.type)
        return;
    int first = 0, count = 0;
    if (place->child) {
        emit_mistake(compiler, ERROR_SYNTAX,
                     "a list of values fills a whole array, from its start");
        return;
    }
    for (const Node *value = place->next; value; value = value->next)
        count++;
    emit_move(compiler, 0, element.array);
    emit_move(compiler, 1, operand_whole(compiler, TYPE_INTEGER, count));
    emit_builtin(compiler, HIDDEN_ARRAY_HOLDS, NO_SLOT);
    for (const Node *node = place->next; node; node = node->next) {
        Type type = element.array.type;
        Operand value = expression_as(compiler, node, type);
        if (!value.type)
            return;
        Operand target = type == TYPE_STRING ? operand_pointer(compiler) : value;
        emit(compiler,
             type == TYPE_STRING ? OP_ELEMENT_S : opcode_for_size(OP_STORE_32, kind_of(type)),
             target.slot, element.array.slot, operand_int_slot(compiler, first++), true);
        if (type == TYPE_STRING)
            place_store(compiler, target, value);
    }
}

void place_assign(Compiler *compiler, const Node *node) {
    const Node *place = node->child, *source = place->next;
    const Symbol *symbol = scope_find(compiler, place->name);
    Element element;
    place_create(compiler, place);
    if (source->next || (place->kind == NODE_VARIABLE && symbol && symbol->rank)) {
        fill_array(compiler, place);
    } else if (place->kind == NODE_ELEMENT) {
        Type type = scope_type_of(compiler, place);
        if (!place_element(compiler, place, source, &element))
            return;
        if (compiler->dialect->errors_wait && !place_is_quiet(compiler, source, type))
            place_load_element(compiler, &element); // a bad subscript goes before the value
        place_store_element(compiler, &element, expression_compile(compiler, source, type));
    } else if (!refuses_change(compiler, place) && !append_in_place(compiler, place, source)) {
        Operand value = expression_compile(compiler, source, scope_type_of(compiler, place));
        scope_note_value(compiler, place->name, value);
        if (value.type)
            place_store(compiler, place_load(compiler, place), value);
    }
}

void place_swap(Compiler *compiler, const Node *node) {
    const Node *places[] = {node->child, node->child->next};
    Type type = scope_type_of(compiler, places[0]);
    place_create(compiler, places[0]);
    if (type != scope_type_of(compiler, places[1])) {
        place_create(compiler, places[1]);
        for (int i = 0; i < 2; i++)
            place_load(compiler, places[i]);
        point_at(compiler, node);
        emit_mistake(compiler, ERROR_TYPE_MISMATCH, "SWAP needs two variables of one type");
        return;
    }
    require_existence(compiler, places[1]);
    sub_note_change(compiler, places[1]);
    if (refuses_change(compiler, places[0]) || refuses_change(compiler, places[1]))
        return;
    if (type == TYPE_STRING) {
        call_compile(compiler,
                     &(Node){.keyword = HIDDEN_SWAP, .where = node->where, .child = node->child},
                     TYPE_NONE, true);
        return;
    }
    Element elements[2];
    Operand values[2];
    for (int i = 0; i < 2; i++) {
        if (places[i]->kind == NODE_VARIABLE)
            emit_move(compiler, (values[i] = operand_temporary(compiler, type)).slot,
                      place_load(compiler, places[i]));
        else if (place_element(compiler, places[i], NULL, &elements[i]))
            values[i] = place_load_element(compiler, &elements[i]);
        else
            return;
    }
    // Elements first: the variable may be a subscript, as in SWAP I, A(I).
    for (int i = 0; i < 2; i++)
        if (places[i]->kind == NODE_ELEMENT)
            place_store_element(compiler, &elements[i], values[!i]);
    for (int i = 0; i < 2; i++)
        if (places[i]->kind == NODE_VARIABLE)
            place_store(compiler, scope_variable(compiler, places[i]->name), values[!i]);
}

void place_set_bounds(Compiler *compiler, const Node *node) {
    Element element;
    if (node_child_count(node->child) >= RANK_LIMIT) {
        emit_mistake(compiler, ERROR_SUBSCRIPT, "an array has at most %d dimensions",
                     (RANK_LIMIT - 1) / 2);
    } else if (place_element(compiler, node->child, NULL, &element)) {
        for (int i = 0; i < element.rank; i += 2)
            bounds_note_dim(compiler, element.array.slot, i / 2, element.subscripts[i]);
        element.subscripts[element.rank++] = operand_whole(compiler, TYPE_INTEGER, node->whole);
        pass_element(compiler, &element);
        emit_builtin(compiler, HIDDEN_ARRAY_BOUNDS, NO_SLOT);
    }
}

void place_dimension(Compiler *compiler, const Node *node, Keyword builtin) {
    Element element;
    if (!place_element(compiler, node, NULL, &element))
        return;
    pass_element(compiler, &element);
    emit_builtin(compiler, builtin, NO_SLOT);
}
