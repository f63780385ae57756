#include "pc/variable_memory.h"

#include <string.h>

#include "pc/hardware.h"
#include "runtime/arithmetic.h"
#include "runtime/array.h"
#include "runtime/string.h"

// Where the original's variables begin after a short program, and where its segment ends.
enum { FIRST_ADDRESS = 0x1400, SEGMENT_SIZE = 0x10000 };
// Far arrays lie between that end and the screen.
enum { FIRST_FAR_SEGMENT = DATA_SEGMENT + SEGMENT_SIZE / 16, SCREEN_SEGMENT = 0xa000 };

void variable_memory_clear(VariableMemory *memory) {
    LIST_EACH (Image, image, memory->images)
        free(image->bytes);
    LIST_FREE(memory->images);
    memory->used = memory->segments_used = 0;
}

Place place_in_slot(const Runtime *runtime, int slot, int offset) {
    return runtime->variables.slots.items[slot].kind == KIND_ARRAY
               ? (Place){NOT_FOUND, runtime->variables.values.items[slot].array, offset}
               : (Place){.slot = slot};
}

Place place_from(const Runtime *runtime, Value given) {
    return place_in_slot(runtime, (int32_t)given.wide, (int)(given.wide >> 32));
}

Type variable_type(const Runtime *runtime, Place place) {
    return place.array ? place.array->type : runtime->variables.slots.items[place.slot].type;
}

// The original keeps no element below the OPTION BASE.
static int extent_of(const Runtime *runtime, const Array *array, int dimension) {
    return (int)array->extents[dimension] - (runtime->option_base == 1);
}

// Of the whole variable or array.
static int size_of(const Runtime *runtime, Place place) {
    const Array *array = place.array;
    int64_t size = array && !array->rank ? 0 : size_of_type(variable_type(runtime, place));
    for (int i = 0; array && i < array->rank; i++)
        size *= extent_of(runtime, array, i);
    return (int)MIN(size, INT32_MAX / 8 * 8);
}

// Where an element's bytes start in its image, and the way back.
static int start_of(const Runtime *runtime, Place place) {
    const Array *array = place.array;
    int index = 0;
    for (int i = array ? array->rank : 0, rest = place.offset; i--; rest /= (int)array->extents[i])
        index = index * extent_of(runtime, array, i) +
                MAX(rest % (int)array->extents[i] - (runtime->option_base == 1), 0);
    return index * size_of_type(variable_type(runtime, place));
}

static Place place_at(const Runtime *runtime, Place place, int start) {
    const Array *array = place.array;
    int offset = 0, index = start / size_of_type(variable_type(runtime, place));
    for (int i = 0; array && i < array->rank; index /= extent_of(runtime, array, i++))
        offset = offset * (int)array->extents[i] + index % extent_of(runtime, array, i) +
                 (runtime->option_base == 1);
    place.offset = offset;
    return place;
}

// Points at an int32_t, a float, a double or a String.
static void *value_at(const Runtime *runtime, Place place) {
    Type type = variable_type(runtime, place);
    if (place.array)
        return (char *)place.array->elements + place.offset * element_size(type);
    Value *value = &runtime->variables.values.items[place.slot];
    return type == TYPE_STRING ? (void *)value->string : value;
}

Value variable_value(const Runtime *runtime, Place place) {
    Type type = variable_type(runtime, place);
    Value value = {0};
    if (type == TYPE_STRING)
        value.string = value_at(runtime, place);
    else
        memcpy(&value, value_at(runtime, place), element_size(type));
    return value;
}

// What has outgrown its image gets a new one. The result is good until the next call.
static Image *image_of(Runtime *runtime, Place place, bool is_text, int size) {
    VariableMemory *memory = &runtime->hardware->variables;
    place.offset = is_text ? place.offset : 0;
    Image fresh = {.place = place, .is_text = is_text, .size = size};
    LIST_EACH (Image, image, memory->images)
        if (image->place.slot == place.slot && image->place.array == place.array &&
            image->place.offset == place.offset && image->is_text == is_text && image->size >= size)
            return image;
    fresh.bytes = is_text ? NULL : allocate(size + 1, 1);
    LIST_PUSH(memory->images, fresh);
    return &LIST_LAST(memory->images);
}

static int address_of(Runtime *runtime, Image *image) {
    VariableMemory *memory = &runtime->hardware->variables;
    if (!image->address) {
        if (image->size > SEGMENT_SIZE - FIRST_ADDRESS - memory->used)
            runtime_raise(runtime, ERROR_OUT_OF_MEMORY,
                          "the variables whose addresses are taken do not fit 64K");
        image->address = FIRST_ADDRESS + memory->used;
        memory->used += image->size;
    }
    return image->address;
}

static int segment_of(Runtime *runtime, Image *image) {
    VariableMemory *memory = &runtime->hardware->variables;
    if (!image->segment) {
        int first = FIRST_FAR_SEGMENT + memory->segments_used, count = image->size / 16 + 1;
        if (count > SCREEN_SEGMENT - first)
            runtime_raise(runtime, ERROR_OUT_OF_MEMORY,
                          "the arrays whose addresses are taken do not fit the PC's memory");
        image->segment = first;
        memory->segments_used += count;
    }
    return image->segment;
}

// Bytes that are no finite number give 0.
static Value decode(const Runtime *runtime, Type type, const unsigned char *bytes) {
    if (type != TYPE_INTEGER && !runtime->dialect->microsoft_floats) {
        Value value = {0};
        memcpy(&value, bytes, size_of_type(type));
        return type == TYPE_INT64 ? (Value){.wide = value.integer}
               : isfinite(type == TYPE_SINGLE ? value.single : value.real) ? value
                                                                           : (Value){.wide = 0};
    }
    return type == TYPE_INTEGER ? (Value){.integer = (int16_t)(bytes[0] | bytes[1] << 8)}
           : type == TYPE_SINGLE
               ? (Value){.single = (float)microsoft_decode(bytes, 4)}
               : (Value){.real = double_read(runtime, microsoft_decode(bytes, 8))};
}

// Writes an element's bytes. Those of a string are its length and the address of its text. Those of
// a float are left alone while they still decode to its value, since they may be part of a picture.
static void refresh(Runtime *runtime, Place place, unsigned char *bytes) {
    Type type = variable_type(runtime, place);
    Value value = variable_value(runtime, place);
    if (type == TYPE_STRING) {
        int length = value.string->length, room = 8;
        while (room < length)
            room *= 2;
        value.integer = length | address_of(runtime, image_of(runtime, place, true, room)) << 8;
    }
    if (!is_float(type)) {
        for (int i = 0; i < size_of_type(type); i++)
            bytes[i] = (uint32_t)value.integer >> 8 * i & 0xff;
        return;
    }
    Value kept = decode(runtime, type, bytes);
    if (type == TYPE_SINGLE ? kept.single == value.single
                            : bits_of_double(kept.real) == bits_of_double(value.real))
        return;
    if (!runtime->dialect->microsoft_floats)
        memcpy(bytes, &value, size_of_type(type));
    else
        microsoft_encode(bytes, size_of_type(type),
                         type == TYPE_SINGLE ? widened(value.single)
                                             : number_value(double_number(runtime, value.real)));
}

// Brings the elements that hold these bytes up to date, in the image or from it.
static unsigned char *exchange(Runtime *runtime, Place whole, int start, int count, bool stores) {
    Type type = variable_type(runtime, whole);
    unsigned char *bytes = image_of(runtime, whole, false, size_of(runtime, whole))->bytes;
    for (int at = start - start % size_of_type(type); at < start + count;
         at += size_of_type(type)) {
        Place place = place_at(runtime, whole, at);
        if (!stores) {
            refresh(runtime, place, bytes + at);
        } else if (type != TYPE_STRING) {
            Value value = decode(runtime, type, bytes + at);
            memcpy(value_at(runtime, place), &value, element_size(type));
        }
    }
    return bytes + start;
}

unsigned char *variable_bytes(Runtime *runtime, Place place, int count) {
    int start = start_of(runtime, place);
    if (variable_type(runtime, place) == TYPE_STRING || count > size_of(runtime, place) - start)
        return NULL;
    return exchange(runtime, place, start, count, false);
}

void variable_bytes_store(Runtime *runtime, Place place, int count) {
    exchange(runtime, place, start_of(runtime, place), count, true);
}

static int variable_address(Runtime *runtime, Place place) {
    return address_of(runtime, image_of(runtime, place, false, size_of(runtime, place))) +
           start_of(runtime, place);
}

// Where in an image an address of the megabyte lies, or -1.
static int byte_in(const Image *image, int address) {
    int near = address - DATA_START - image->address, far = address - 16 * image->segment;
    return image->address && near >= 0 && near < image->size ? near
           : image->segment && far >= 0 && far < image->size ? far
                                                             : -1;
}

// An array may have been erased or lent to another sub since, or a string shortened.
static const Image *image_at(Runtime *runtime, int address) {
    LIST_EACH (Image, image, runtime->hardware->variables.images) {
        int at = byte_in(image, address);
        if (at < 0)
            continue;
        const Array *array = image->place.array;
        if (!image->is_text)
            return at < size_of(runtime, image->place) ? image : NULL;
        bool exists =
            !array || (array->type == TYPE_STRING && (size_t)image->place.offset < array->count);
        return exists && at < variable_value(runtime, image->place).string->length ? image : NULL;
    }
    return NULL;
}

Place variable_at(Runtime *runtime, int address) {
    const Image *image = image_at(runtime, DATA_START + address);
    return image && !image->is_text && image->address
               ? place_at(runtime, image->place, address - image->address)
               : NO_PLACE;
}

bool variable_peek(Runtime *runtime, int address, int *byte) {
    const Image *image = image_at(runtime, address);
    if (!image)
        return false;
    int at = byte_in(image, address);
    *byte = image->is_text ? (unsigned char)variable_value(runtime, image->place).string->text[at]
                           : *exchange(runtime, image->place, at, 1, false);
    return true;
}

bool variable_poke(Runtime *runtime, int address, int byte) {
    const Image *image = image_at(runtime, address);
    if (!image)
        return false;
    int at = byte_in(image, address);
    if (image->is_text) {
        variable_value(runtime, image->place).string->text[at] = (char)byte;
    } else if (variable_type(runtime, image->place) == TYPE_STRING) {
        runtime_lack(runtime, ERROR_ILLEGAL_CALL, "changing a string's descriptor");
    } else {
        *exchange(runtime, image->place, at, 1, false) = (unsigned char)byte;
        exchange(runtime, image->place, at, 1, true);
    }
    return true;
}

static bool is_far(const Runtime *runtime, Place place) {
    return runtime->dialect->far_arrays && place.array && place.array->type != TYPE_STRING;
}

BUILTIN(varptr) {
    Place place = place_from(runtime, args[0]);
    result->integer = (int16_t)(is_far(runtime, place) ? start_of(runtime, place)
                                                       : variable_address(runtime, place));
}

// An array of more than 64K goes on in further segments.
BUILTIN(varseg) {
    Place place = place_from(runtime, args[0]);
    int segment = DATA_SEGMENT;
    if (is_far(runtime, place))
        segment = segment_of(runtime, image_of(runtime, place, false, size_of(runtime, place))) +
                  start_of(runtime, place) / SEGMENT_SIZE * (SEGMENT_SIZE / 16);
    result->integer = (int16_t)segment;
}

// The size of the variable's type, and its address.
BUILTIN(varptr_text) {
    Place place = place_from(runtime, args[0]);
    int address = variable_address(runtime, place);
    string_set(runtime, result->string,
               (char[]){(char)size_of_type(variable_type(runtime, place)), (char)address,
                        (char)(address >> 8)},
               3);
}

// Each field is a variable of its own and a fixed string an ordinary one, so neither has QBasic's
// bytes.
BUILTIN(no_address) {
    runtime_lack(runtime, ERROR_ILLEGAL_CALL, "the address of a record, a field or a fixed string");
}

const Builtin variable_memory_builtins[] = {
    {KEYWORD_VARPTR, FAMILY_GW, "i:p", varptr},
    {KEYWORD_VARPTR_TEXT, FAMILY_GW, "s:p", varptr_text},
    {KEYWORD_VARSEG, FAMILY_QBASIC, "i:p", varseg},
    {HIDDEN_NO_ADDRESS, FAMILY_QBASIC, "i:a", no_address},
    {0},
};
