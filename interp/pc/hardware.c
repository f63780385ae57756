#include "pc/hardware.h"

#include <math.h>
#include <stdlib.h>

#include "pc/canvas.h"
#include "pc/keyboard.h"
#include "pc/video_memory.h"
#include "runtime/arithmetic.h"
#include "runtime/builtins.h"

enum { MEMORY_SIZE = 1 << 20 };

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
    TEXT_COLOUR = DATA_START + 0x4e,
    MACHINE_KIND = 0xffffe,
};

enum { CAPS_LOCK = 0x40, KEYS_START = 0x1e };
enum { KEYBOARD_PORT = 0x60, MONO_STATUS_PORT = 0x3ba, COLOUR_STATUS_PORT = 0x3da };

Hardware *hardware_new(void) {
    Hardware *hardware = allocate(1, sizeof *hardware);
    hardware->segment = DATA_SEGMENT;
    sound_reset(&hardware->sound);
    return hardware;
}

void hardware_free(Hardware *hardware) {
    variable_memory_clear(&hardware->variables);
    free(hardware->memory);
    free(hardware);
}

// Memory and the segment outlast CLEAR and RUN, and listings pass values on through them.
void hardware_reset(Runtime *runtime) {
    Hardware *hardware = runtime->hardware;
    variable_memory_clear(&hardware->variables);
    canvas_home(&runtime->console->screen);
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

int word_from(Runtime *runtime, Value given) {
    return (uint16_t)any_16_bits(runtime, given.single);
}

int hardware_peek(Runtime *runtime, int segment, int offset) {
    int address = (segment * 16 + offset) % MEMORY_SIZE;
    Screen *screen = &runtime->console->screen;
    switch (address) {
    case KEYBOARD_FLAGS:
        return (memory_of(runtime->hardware)[address] & 0xf0) | controls_shifts(runtime);
    case KEYS_HEAD: return KEYS_START;
    case KEYS_TAIL:
        return KEYS_START + 2 * (int)clock_observe(runtime->clock, OBSERVE_KEY_WAITING,
                                                   keyboard_has_typed_ahead(runtime->console));
    case VIDEO_MODE: return screen->mode->bios_number;
    case VIDEO_COLUMNS: return screen->width;
    case CURSOR_COLUMN: return screen_column(screen) - 1;
    case CURSOR_ROW: return screen_row(screen) - 1;
    case TICKS:
    case TICKS + 1:
    case TICKS + 2:
        return (int)(clock_read_seconds(runtime) * 18.2065) >> 8 * (address - TICKS) & 0xff;
    default: break;
    }
    int byte = 0;
    if (address == TEXT_COLOUR && screen->mode->depth)
        return screen->attribute;
    return video_peek(screen, address, &byte) || variable_peek(runtime, address, &byte)
               ? byte
               : memory_of(runtime->hardware)[address];
}

void hardware_poke(Runtime *runtime, int segment, int offset, int value) {
    int address = (segment * 16 + offset) % MEMORY_SIZE;
    Screen *screen = &runtime->console->screen;
    if (video_poke(screen, address, value)) {
        if (screen->mode->depth)
            console_drew(runtime->console);
        else
            console_changed(runtime->console, CHANGE_LAYOUT);
        return;
    }
    if (variable_poke(runtime, address, value))
        return;
    unsigned char *byte = &memory_of(runtime->hardware)[address];
    runtime->progress += *byte != value;
    *byte = (unsigned char)value;
    if (address == KEYBOARD_FLAGS)
        runtime->console->keyboard.caps_lock = value & CAPS_LOCK;
    else if (address == KEYS_HEAD || address == KEYS_TAIL)
        keyboard_discard(runtime->console);
    else if (address == TEXT_COLOUR && screen->mode->depth)
        screen->attribute = value & (video_mode_colours(screen->mode) - 1);
}

static int byte_from(Runtime *runtime, Value given) {
    return runtime->dialect->takes_low_byte
               ? given.integer & 255
               : runtime_require(runtime, given.integer, 0, 255, "the byte");
}

BUILTIN(set_segment) {
    runtime->hardware->segment = isnan(args[0].single) ? DATA_SEGMENT : word_from(runtime, args[0]);
}

BUILTIN(peek) {
    result->integer =
        hardware_peek(runtime, runtime->hardware->segment, word_from(runtime, args[0]));
}

BUILTIN(poke) {
    int offset = word_from(runtime, args[0]);
    hardware_poke(runtime, runtime->hardware->segment, offset, byte_from(runtime, args[1]));
}

// A video card's status keeps changing, so that a wait for the retrace ends.
static int read_port(Runtime *runtime, int port) {
    Hardware *hardware = runtime->hardware;
    if (port == KEYBOARD_PORT)
        return controls_port(runtime);
    if (port != MONO_STATUS_PORT && port != COLOUR_STATUS_PORT)
        return video_port_in(&runtime->console->screen, port);
    hardware->in_retrace = !hardware->in_retrace;
    return hardware->in_retrace ? 0x09 : 0;
}

BUILTIN(port_in) {
    result->integer = read_port(runtime, word_from(runtime, args[0]));
}

BUILTIN(port_out) {
    int port = word_from(runtime, args[0]), byte = byte_from(runtime, args[1]);
    sound_port_out(runtime, port, byte);
    if (video_port_out(&runtime->console->screen, port, byte))
        console_changed(runtime->console, CHANGE_PIXELS);
}

// No port has more than two values, so a wait that outlasts them would never end.
BUILTIN(port_wait) {
    int port = word_from(runtime, args[0]), mask = byte_from(runtime, args[1]);
    int flipped = args[2].integer == OMITTED ? 0 : byte_from(runtime, args[2]);
    for (int tries = 0; tries < 2; tries++)
        if ((read_port(runtime, port) ^ flipped) & mask)
            return;
    runtime_lack(runtime, ERROR_ILLEGAL_CALL, "waiting for a device at port &H%X", (unsigned)port);
}

BUILTIN(stick) {
    result->integer =
        controls_stick(runtime, runtime_require(runtime, args[0].integer, 0, 3, "the axis"));
}

BUILTIN(trigger) {
    result->integer =
        controls_trigger(runtime, runtime_require(runtime, args[0].integer, 0, 7, "the button"));
}

BUILTIN(pen) {
    runtime_require(runtime, args[0].integer, 0, 9, "the pen's reading");
    result->integer = 0;
}

// GW-BASIC itself accepts MOTOR and LCOPY, and does nothing.
BUILTIN(accept) {
    if (args[0].integer != OMITTED)
        byte_from(runtime, args[0]);
}

BUILTIN(check_address) {
    word_from(runtime, args[0]);
}

BUILTIN(compiler_only) {
    runtime_lack(runtime, ERROR_ADVANCED_FEATURE, "QuickBASIC's SADD, SETMEM or COMMAND$");
}

BUILTIN(machine_code) {
    runtime_lack(runtime, ERROR_ILLEGAL_CALL, "machine code (USR)");
}

const Builtin hardware_builtins[] = {
    {HIDDEN_DEF_SEG, FAMILY_GW, ":f?", set_segment},
    {HIDDEN_ADDRESS, FAMILY_GW, ":f", check_address},
    {KEYWORD_PEEK, FAMILY_GW, "i:f", peek},
    {KEYWORD_POKE, FAMILY_GW, ":wb", poke},
    {KEYWORD_INP, FAMILY_GW, "i:f", port_in},
    {KEYWORD_OUT, FAMILY_GW, ":wb", port_out},
    {KEYWORD_WAIT, FAMILY_GW, ":wbb?", port_wait},
    {KEYWORD_STICK, FAMILY_GW, "i:i", stick},
    {KEYWORD_STRIG, FAMILY_GW, "i:i", trigger},
    {KEYWORD_PEN, FAMILY_GW, "i:i", pen},
    {KEYWORD_MOTOR, FAMILY_GW, ":b?", accept},
    {KEYWORD_LCOPY, FAMILY_GW, ":b?", accept},
    {KEYWORD_SADD, FAMILY_QBASIC, "i:a", compiler_only},
    {KEYWORD_SETMEM, FAMILY_QBASIC, "l:a", compiler_only},
    {KEYWORD_COMMAND, FAMILY_QBASIC, "s:", compiler_only},
    {KEYWORD_USR, FAMILY_GW, "f:a", machine_code},
    {0},
};
