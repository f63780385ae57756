// The slots that hold every value of a program. Variables are found by name and type, so they keep
// their slots and values when the bytecode is thrown away.
#pragma once

#include "base/list.h"
#include "base/names.h"
#include "runtime/value.h"

typedef struct Runtime Runtime;

typedef enum {
    SLOT_ARGUMENT, // the first slots, where a built-in finds its arguments
    SLOT_CONSTANT,
    SLOT_TEMPORARY, // written once and read within one statement, with no call of a sub between
    SLOT_VARIABLE,  // the program's, or one that the compiler keeps for it
} SlotRole;

// How the calls of a sub treat a slot. Only the code of that sub reads one that is not shared.
typedef enum {
    SHARED,
    BORROWED, // a parameter or a held pointer: saved over a recursive call
    OWN,      // saved too, and starts empty
} Ownership;

typedef struct {
    const char *name;
    SlotRole role;
    Type type; // of the elements, in an array
    Kind kind;
    Ownership ownership;
    Value own; // the string or array made for it; in a sub it may point at another
} Slot;

typedef struct {
    Value *objects;
    int lent, made, capacity;
} Loans;

typedef struct {
    LIST(Value) values;
    LIST(Slot) slots;
    Names by_key;
    Type default_types[26];
    Loans loans[2];      // of strings and of arrays
    const Value *copies; // those that running machine code changes in the place of its variables
    int copy_count;
} Variables;

// Finds a slot, or makes one that holds zero, an empty string or an array without dimensions.
// A variable's name is in upper case, without its sigil.
int variables_slot(Variables *variables, SlotRole role, const char *name, Type type, bool is_array);
// NOT_FOUND if the program has no such variable.
int variables_find(const Variables *variables, const char *name, Type type, bool is_array);
// The type of a name without a sigil, as DEFINT and its siblings have set it.
Type variables_default_type(const Variables *variables, const char *name);
// Sets it for the letters whose bits are set. Returns whether that changed any.
bool variables_set_default_type(Variables *variables, int64_t letters, Type type);

// Gives a slot that was made as a variable its first value again.
void variables_reset(Runtime *runtime, int slot);
void variables_free(Runtime *runtime);
// A digest of all that the variables hold.
uint64_t variables_hash(const Variables *variables);

// For the locals of a recursive sub, which each call needs afresh. They are taken back in reverse.
Value variables_lend(Runtime *runtime, Kind kind);
