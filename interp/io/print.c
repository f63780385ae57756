#include "io/print.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>

#include "io/devices.h"
#include "number/format.h"
#include "pc/console.h"
#include "runtime/arithmetic.h"
#include "runtime/builtins.h"

enum { ZONE_WIDTH = 14, DECIMALS_LIMIT = 30 };

static Channel *current(const Runtime *runtime) {
    return runtime->devices->current;
}

static void write_bytes(Runtime *runtime, const char *text, int length) {
    channel_write(runtime, current(runtime), text, length);
}

static int room_needed(const Runtime *runtime, const char *text, int length) {
    if (!runtime->dialect->measures_by_glyphs)
        return length;
    int room = 0;
    for (int i = 0; i < length; i++) {
        if (text[i] == '\r' || text[i] == '\n')
            return 0;
        room += (unsigned char)text[i] >= ' ';
    }
    return room;
}

// A full row of the screen has not ended yet: its cursor waits on the last column.
static bool is_past_edge(const Runtime *runtime) {
    return current(runtime)->device == DEVICE_SCREEN && runtime->console->screen.cursor.past_edge;
}

// Returns whether there was a full row to end.
static bool leave_full_row(Runtime *runtime) {
    bool is_full = is_past_edge(runtime);
    if (is_full)
        write_bytes(runtime, "\r", 1);
    return is_full;
}

void print_item(Runtime *runtime, const char *text, int length) {
    Channel *channel = current(runtime);
    int column = channel_column(runtime, channel), width = channel_width(runtime, channel);
    if (is_past_edge(runtime) && room_needed(runtime, text, length) > 1)
        leave_full_row(runtime);
    else if (column && width != ENDLESS_WIDTH && column + length > width &&
             column + room_needed(runtime, text, length) > width)
        channel_newline(runtime, channel);
    channel_write(runtime, channel, text, length);
}

BUILTIN(to_screen) {
    runtime->devices->current = &runtime->devices->screen;
}

BUILTIN(to_printer) {
    runtime->devices->current = &runtime->devices->printer;
}

BUILTIN(to_file) {
    runtime->devices->current = devices_file(runtime, args[0].integer, MODES_WRITING);
}

// A number has a blank or its sign in front, and a blank behind.
static void print_number(Runtime *runtime, Number number) {
    char text[1 + NUMBER_TEXT_SIZE + 1] = " ";
    int end = 1 + number_format(text + 1, number), start = text[1] == '-';
    text[end++] = ' ';
    print_item(runtime, text + start, end - start);
}

BUILTINS_OF_NUMBER(print, print_number)

BUILTIN(print_long) {
    print_number(runtime, whole_number(runtime, args[0].wide));
}

BUILTIN(print_string) {
    print_item(runtime, args[0].string->text, args[0].string->length);
}

BUILTIN(print_newline) {
    channel_newline(runtime, current(runtime));
}

// Only PRINT's own line end leaves an empty row after a full one.
BUILTIN(end_row) {
    if (!leave_full_row(runtime))
        channel_newline(runtime, current(runtime));
}

// A comma moves to the next zone, if the whole of that is on the line.
BUILTIN(next_zone) {
    Channel *channel = current(runtime);
    int column = channel_column(runtime, channel), width = channel_width(runtime, channel);
    int zone = column / ZONE_WIDTH + 1;
    if (runtime->dialect->skips_after_full_row)
        leave_full_row(runtime);
    if (is_past_edge(runtime) ||
        (width != ENDLESS_WIDTH && width >= ZONE_WIDTH && zone >= width / ZONE_WIDTH))
        channel_newline(runtime, channel);
    else
        channel_write_blanks(runtime, channel, zone * ZONE_WIDTH - column);
}

// TAB and SPC take any 16 bits, signed or not, and count round the line.
static int blanks_meant(Runtime *runtime, float count, int first) {
    int blanks = any_16_bits(runtime, count) - first;
    return blanks > 0 ? blanks % channel_width(runtime, current(runtime)) : 0;
}

BUILTIN(print_tab) {
    Channel *channel = current(runtime);
    int wanted = blanks_meant(runtime, args[0].single, 1);
    int column = channel_column(runtime, channel);
    if (is_past_edge(runtime) && wanted == channel_width(runtime, channel) - 1)
        return;
    leave_full_row(runtime);
    if (wanted < column)
        channel_newline(runtime, channel);
    channel_write_blanks(runtime, channel, wanted < column ? wanted : wanted - column);
}

BUILTIN(print_spc) {
    channel_write_blanks(runtime, current(runtime), blanks_meant(runtime, args[0].single, 0));
}

BUILTIN(print_tab_integer) {
    print_tab(runtime, result, &(Value){.single = (float)args[0].integer});
}

BUILTIN(print_spc_integer) {
    print_spc(runtime, result, &(Value){.single = (float)args[0].integer});
}

static void write_number(Runtime *runtime, Number number) {
    char text[NUMBER_TEXT_SIZE];
    write_bytes(runtime, text, number_format(text, number));
}

BUILTINS_OF_NUMBER(write, write_number)

BUILTIN(write_long) {
    write_number(runtime, whole_number(runtime, args[0].wide));
}

BUILTIN(write_plain) {
    write_bytes(runtime, args[0].string->text, args[0].string->length);
}

BUILTIN(write_quoted) {
    write_bytes(runtime, "\"", 1);
    write_plain(runtime, result, args);
    write_bytes(runtime, "\"", 1);
}

// In a random file, WRITE fills the record and puts the line end last.
BUILTIN(write_end) {
    Channel *channel = current(runtime);
    if (channel->device == DEVICE_DISK && channel->mode == MODE_RANDOM)
        channel_write_blanks(runtime, channel, channel->record_length - channel->record_at - 2);
    end_row(runtime, result, args);
}

BUILTIN(printer_position) {
    runtime_require(runtime, args[0].integer, 0, 3, "the printer's number");
    result->integer = runtime->devices->printer.column + 1;
}

BUILTIN(set_screen_width) {
    int width = args[0].integer, rows = args[1].integer;
    bool may_be_20 = runtime->dialect->pcjr_video && runtime->console->screen.mode->depth;
    if (width != OMITTED && width != 40 && width != 80 && !(width == 20 && may_be_20))
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the screen is 40 or 80 wide, not %d", width);
    if (rows != OMITTED && rows != 25 && !runtime->dialect->vga_video)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the screen has 25 rows, not %d", rows);
    Console *console = runtime->console;
    const VideoMode *mode = console->screen.mode;
    if (width != OMITTED)
        mode = video_mode_with_columns(mode, width);
    if (rows != OMITTED && !(mode = video_mode_with_rows(mode, rows)))
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "this mode cannot have %d rows", rows);
    if (mode != console->screen.mode)
        console_set_mode(console, mode);
}

static int valid_width(Runtime *runtime, int width) {
    return runtime_require(runtime, width, 1, ENDLESS_WIDTH, "the width");
}

BUILTIN(set_file_width) {
    Channel *file = devices_file(runtime, args[0].integer, MODES_ALL | CLOSED_IS_BAD_MODE);
    file->width = valid_width(runtime, args[1].integer);
}

BUILTIN(set_device_width) {
    Device device = device_named(runtime, args[0].string);
    if (device == DEVICE_DISK)
        runtime_raise(runtime, ERROR_BAD_FILE_NAME, "WIDTH needs a device, such as \"LPT1:\"");
    int width = valid_width(runtime, args[1].integer);
    if (device == DEVICE_PRINTER)
        runtime->devices->printer.width = width;
    else if (device == DEVICE_SCREEN)
        set_screen_width(runtime, result, (Value[]){{.integer = width}, {.integer = OMITTED}});
}

// IBasic puts a blank after a number and none in front.
BUILTIN(print_ibasic_wide) {
    char text[NUMBER_TEXT_SIZE];
    int length = number_format_whole(text, args[0].wide);
    text[length++] = ' ';
    write_bytes(runtime, text, length);
}

BUILTIN(print_ibasic_double) {
    char text[DBL_MAX_10_EXP + DECIMALS_LIMIT + 8];
    double unsigned_zero = args[0].real + 0.0;
    write_bytes(runtime, text,
                snprintf(text, sizeof text, "%.*f ", runtime->decimals, unsigned_zero));
}

BUILTIN(print_ibasic_integer) {
    print_ibasic_wide(runtime, result, &(Value){.wide = args[0].integer});
}

BUILTIN(print_ibasic_unsigned) {
    char text[NUMBER_TEXT_SIZE];
    write_bytes(runtime, text, snprintf(text, sizeof text, "%" PRIu64 " ", (uint64_t)args[0].wide));
}

BUILTIN(set_precision) {
    runtime->decimals =
        runtime_require(runtime, args[0].integer, 0, DECIMALS_LIMIT, "the precision");
}

const Builtin print_builtins[] = {
    {HIDDEN_PRINT_SCREEN, FAMILY_SHARED, ":", to_screen},
    {HIDDEN_PRINT_PRINTER, FAMILY_GW, ":", to_printer},
    {HIDDEN_PRINT_FILE, FAMILY_GW, ":i", to_file},
    {HIDDEN_PRINT, FAMILY_QBASIC, ":l", print_long},
    {HIDDEN_PRINT, FAMILY_GW, ":i", print_integer},
    {HIDDEN_PRINT, FAMILY_GW, ":f", print_single},
    {HIDDEN_PRINT, FAMILY_GW, ":d", print_double},
    {HIDDEN_PRINT, FAMILY_GW, ":s", print_string},
    {HIDDEN_PRINT, FAMILY_IBASIC, ":d", print_ibasic_double},
    {HIDDEN_PRINT, FAMILY_IBASIC, ":i", print_ibasic_integer},
    {HIDDEN_PRINT, FAMILY_IBASIC, ":l", print_ibasic_wide},
    {HIDDEN_PRINT, FAMILY_IBASIC, ":u", print_ibasic_unsigned},
    {HIDDEN_PRINT, FAMILY_IBASIC, ":s", write_plain},
    {HIDDEN_PRINT_NEWLINE, FAMILY_SHARED, ":", print_newline},
    {HIDDEN_USING_END, FAMILY_GW, ":", end_row},
    {HIDDEN_PRINT_ZONE, FAMILY_GW, ":", next_zone},
    {HIDDEN_PRINT_TAB, FAMILY_GW, ":w", print_tab},
    {HIDDEN_PRINT_TAB, FAMILY_QBASIC, ":i", print_tab_integer},
    {HIDDEN_PRINT_SPC, FAMILY_GW, ":w", print_spc},
    {HIDDEN_PRINT_SPC, FAMILY_QBASIC, ":i", print_spc_integer},
    {HIDDEN_WRITE, FAMILY_QBASIC, ":l", write_long},
    {HIDDEN_WRITE, FAMILY_GW, ":i", write_integer},
    {HIDDEN_WRITE, FAMILY_GW, ":f", write_single},
    {HIDDEN_WRITE, FAMILY_GW, ":d", write_double},
    {HIDDEN_WRITE, FAMILY_GW, ":s", write_quoted},
    {HIDDEN_WRITE_PLAIN, FAMILY_GW, ":s", write_plain},
    {HIDDEN_WRITE_END, FAMILY_GW, ":", write_end},
    {HIDDEN_WIDTH, FAMILY_GW, ":b?b?", set_screen_width},
    {HIDDEN_WIDTH, FAMILY_GW, ":sb", set_device_width},
    {HIDDEN_WIDTH_FILE, FAMILY_GW, ":bb", set_file_width},
    {KEYWORD_LPOS, FAMILY_GW, "i:i", printer_position},
    {KEYWORD_SETPRECISION, FAMILY_IBASIC, ":i", set_precision},
    {0},
};
