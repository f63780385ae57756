#include "runtime/hardware.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "console/display.h"
#include "console/keys.h"
#include "runtime/arithmetic.h"
#include "runtime/builtins.h"
#include "runtime/devices.h"
#include "runtime/paths.h"

enum { MEMORY_SIZE = 1 << 20, DATA_SEGMENT = 0x13ad };

// Addresses with a meaning.
enum {
    EQUIPMENT = 0x410,
    KEYBOARD_FLAGS = 0x417,
    KEYS_HEAD = 0x41a,
    KEYS_TAIL = 0x41c,
    VIDEO_MODE = 0x449,
    VIDEO_COLUMNS = 0x44a,
    CURSOR_COLUMN = 0x450,
    CURSOR_ROW = 0x451,
    VIDEO_PORT = 0x463,
    TICKS = 0x46c,
    TEXT_SCREEN = 0xb8000,
    MACHINE_KIND = 0xffffe,
};

enum { CAPS_LOCK = 0x40, KEYS_START = 0x1e };
enum { KEYBOARD_PORT = 0x60, MONO_STATUS_PORT = 0x3ba, COLOUR_STATUS_PORT = 0x3da };

Hardware *hardware_new(void) {
    Hardware *hardware = allocate(1, sizeof *hardware);
    hardware->segment = DATA_SEGMENT;
    hardware_reset(hardware);
    return hardware;
}

void hardware_free(Hardware *hardware) {
    free(hardware->memory);
    free(hardware);
}

// Memory and the segment outlast CLEAR and RUN, and listings pass values on through them.
void hardware_reset(Hardware *hardware) {
    hardware->polling = (Polling){0};
    sound_reset(&hardware->sound);
}

// It starts as that of an IBM PC with a colour card.
static unsigned char *memory_of(Hardware *hardware) {
    if (!hardware->memory) {
        hardware->memory = allocate(MEMORY_SIZE, 1);
        hardware->memory[EQUIPMENT] = 0x26;
        hardware->memory[VIDEO_PORT] = 0xd4;
        hardware->memory[VIDEO_PORT + 1] = 0x03;
        hardware->memory[MACHINE_KIND] = 0xff;
    }
    return hardware->memory;
}

static int word_from(Runtime *runtime, Value given) {
    return (uint16_t)any_16_bits(runtime, given.single);
}

static int address_of(int segment, int offset) {
    return (segment * 16 + offset) % MEMORY_SIZE;
}

static int address_from(Runtime *runtime, Value offset) {
    return address_of(runtime->hardware->segment, word_from(runtime, offset));
}

// A character or an attribute of the text screen, or NULL if the address is neither.
static unsigned char *screen_byte(Screen *screen, int address) {
    int page_size = screen->width == SCREEN_COLUMNS ? 4096 : 2048, offset = address - TEXT_SCREEN;
    int page = offset / page_size, place = offset % page_size / 2;
    if (offset < 0 || page >= screen_page_count(screen) || place >= SCREEN_ROWS * screen->width)
        return NULL;
    Cell *cell = &screen_page(screen, page)->rows[place / screen->width][place % screen->width];
    return offset % 2 ? &cell->attribute : &cell->character;
}

static int read_memory(Runtime *runtime, int address) {
    Screen *screen = console_screen(runtime->console);
    switch (address) {
    case KEYS_HEAD: return KEYS_START;
    case KEYS_TAIL:
        return KEYS_START + 2 * (int)clock_witnessed(runtime->clock, SENSE_KEY_WAITING,
                                                     console_has_typed_ahead(runtime->console));
    case VIDEO_MODE: return screen->width == SCREEN_COLUMNS ? 3 : 1;
    case VIDEO_COLUMNS: return screen->width;
    case CURSOR_COLUMN: return screen_column(screen) - 1;
    case CURSOR_ROW: return screen_row(screen) - 1;
    case TICKS:
    case TICKS + 1:
    case TICKS + 2:
        return (int)(clock_read_seconds(runtime) * 18.2065) >> 8 * (address - TICKS) & 0xff;
    default: break;
    }
    const unsigned char *shown = screen_byte(screen, address);
    return shown ? *shown : memory_of(runtime->hardware)[address];
}

static void write_memory(Runtime *runtime, int address, int value) {
    unsigned char *shown = screen_byte(console_screen(runtime->console), address);
    unsigned char *byte = shown ? shown : &memory_of(runtime->hardware)[address];
    runtime->progress += !shown && *byte != value;
    *byte = (unsigned char)value;
    if (shown)
        console_position(runtime->console);
    else if (address == KEYBOARD_FLAGS)
        console_set_caps_lock(runtime->console, value & CAPS_LOCK);
    else if (address == KEYS_HEAD || address == KEYS_TAIL)
        console_drop_typed_ahead(runtime->console);
}

static int byte_from(Runtime *runtime, Value given) {
    return runtime_require(runtime, given.integer, 0, 255, "the byte");
}

BUILTIN(set_segment) {
    runtime->hardware->segment =
        isnan(argument[0].single) ? DATA_SEGMENT : word_from(runtime, argument[0]);
}

BUILTIN(peek) {
    result->integer = read_memory(runtime, address_from(runtime, argument[0]));
}

BUILTIN(poke) {
    int address = address_from(runtime, argument[0]);
    write_memory(runtime, address, byte_from(runtime, argument[1]));
}

// A memory image is a mark, the segment, offset and length as words, the bytes, and an end mark.
enum { IMAGE_MARK = 0xfd, IMAGE_HEAD_SIZE = 7, IMAGE_SIZE_LIMIT = 1 << 20 };

BUILTIN(save_image) {
    int offset = word_from(runtime, argument[1]), length = word_from(runtime, argument[2]);
    const char *path = path_resolve(runtime, argument[0].string, ".BAS", PATH_WRITE);
    path_require_closed(runtime, path);
    const int segment = runtime->hardware->segment, words[] = {segment, offset, length};
    Buffer *image = &runtime->devices->text;
    buffer_truncate(image, 0);
    buffer_add_byte(image, IMAGE_MARK);
    for (int i = 0; i < 2 * COUNT_OF(words); i++)
        buffer_add_byte(image, words[i / 2] >> i % 2 * 8 & 0xff);
    for (int i = 0; i < length; i++)
        buffer_add_byte(image, read_memory(runtime, address_of(segment, offset + i)));
    buffer_add_byte(image, END_MARK);
    if (!file_replace(path, image->bytes, image->length))
        raise_system_error(runtime, errno, path);
}

// Without an offset, the image goes back to where it was saved from.
BUILTIN(load_image) {
    bool is_moved = !isnan(argument[1].single);
    int offset = is_moved ? word_from(runtime, argument[1]) : 0;
    const char *path = path_resolve(runtime, argument[0].string, ".BAS", PATH_READ);
    Buffer *image = &runtime->devices->text;
    buffer_truncate(image, 0);
    if (!file_read(image, path, IMAGE_SIZE_LIMIT))
        raise_system_error(runtime, errno, path);
    const unsigned char *bytes = (const unsigned char *)image->bytes;
    if (image->length < IMAGE_HEAD_SIZE || bytes[0] != IMAGE_MARK)
        runtime_raise(runtime, ERROR_BAD_FILE_MODE, "the file was not written by BSAVE");
    int segment = is_moved ? runtime->hardware->segment : bytes[1] | bytes[2] << 8;
    offset = is_moved ? offset : bytes[3] | bytes[4] << 8;
    int length = bytes[5] | bytes[6] << 8;
    for (int i = 0; i < length && i < (int)image->length - IMAGE_HEAD_SIZE; i++)
        write_memory(runtime, address_of(segment, offset + i), bytes[IMAGE_HEAD_SIZE + i]);
}

// A video card's status keeps changing, so that a wait for the retrace ends.
static int read_port(Hardware *hardware, int port) {
    if (port != MONO_STATUS_PORT && port != COLOUR_STATUS_PORT)
        return port == KEYBOARD_PORT ? hardware->last_scan_code : 0;
    hardware->in_retrace = !hardware->in_retrace;
    return hardware->in_retrace ? 0x09 : 0;
}

BUILTIN(port_in) {
    result->integer = read_port(runtime->hardware, word_from(runtime, argument[0]));
}

// Nothing is connected.
BUILTIN(port_out) {
    word_from(runtime, argument[0]);
    byte_from(runtime, argument[1]);
}

// No port has more than two values, so a wait that outlasts them would never end.
BUILTIN(port_wait) {
    int port = word_from(runtime, argument[0]), mask = byte_from(runtime, argument[1]);
    int flipped = argument[2].integer == OMITTED ? 0 : byte_from(runtime, argument[2]);
    for (int tries = 0; tries < 2; tries++)
        if ((read_port(runtime->hardware, port) ^ flipped) & mask)
            return;
    runtime_raise(runtime, ERROR_ILLEGAL_CALL, "waiting for a device at port &H%X is not supported",
                  (unsigned)port);
}

BUILTIN(stick) {
    runtime_require(runtime, argument[0].integer, 0, 3, "the axis");
    result->integer = 0;
}

BUILTIN(trigger) {
    runtime_require(runtime, argument[0].integer, 0, 7, "the button");
    result->integer = 0;
}

BUILTIN(pen) {
    runtime_require(runtime, argument[0].integer, 0, 9, "the pen's reading");
    result->integer = 0;
}

// GW-BASIC itself accepts MOTOR and LCOPY, and does nothing.
BUILTIN(accept) {
    if (argument[0].integer != OMITTED)
        byte_from(runtime, argument[0]);
}

BUILTIN(check_address) {
    word_from(runtime, argument[0]);
}

BUILTIN(graphics_function) {
    runtime_raise(runtime, ERROR_ILLEGAL_CALL, "graphics (POINT and PMAP) is not supported");
}

BUILTIN(machine_code) {
    runtime_raise(runtime, ERROR_ILLEGAL_CALL, "machine code (USR) is not supported");
}

const Builtin hardware_builtins[] = {
    {"def.seg", FAMILY_GW, ":f?", set_segment},
    {"address", FAMILY_GW, ":f", check_address},
    {"PEEK", FAMILY_GW, "i:f", peek},
    {"POKE", FAMILY_GW, ":fi", poke},
    {"BSAVE", FAMILY_GW, ":sff", save_image},
    {"BLOAD", FAMILY_GW, ":sf?", load_image},
    {"INP", FAMILY_GW, "i:f", port_in},
    {"OUT", FAMILY_GW, ":fi", port_out},
    {"WAIT", FAMILY_GW, ":fii?", port_wait},
    {"STICK", FAMILY_GW, "i:i", stick},
    {"STRIG", FAMILY_GW, "i:i", trigger},
    {"PEN", FAMILY_GW, "i:i", pen},
    {"MOTOR", FAMILY_GW, ":i?", accept},
    {"LCOPY", FAMILY_GW, ":i?", accept},
    {"POINT", FAMILY_GW, "i:ff?", graphics_function},
    {"PMAP", FAMILY_GW, "f:fi", graphics_function},
    {"USR", FAMILY_GW, "f:a", machine_code},
    {0},
};
