#include "tools/compare/recording.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/process.h"

enum { FORMAT_VERSION = 2, LONGEST_SITTING = 1000000 };

static const char heading[] = "typein recording ";

static const struct {
    const char *name;
    int64_t most; // of its values, which start at 0
} observables[OBSERVE_COUNT] = {
    [OBSERVE_CLOCK] = {"clock", INT64_C(25340230079999)}, // the end of the year 9999
    [OBSERVE_TRAP] = {"trap", 31},
    [OBSERVE_NOTES] = {"notes", 32},
    [OBSERVE_KEY_WAITING] = {"waiting", 1},
    [OBSERVE_TRAP_DUE] = {"due", 1},
    [OBSERVE_CONTROL] = {"control", 255},
};

static void write_typed(const Entry *entry, Buffer *file) {
    if (entry->count)
        buffer_format(file, "polls %" PRId64 "\n", entry->count);
    buffer_add_string(file, "type \"");
    for (int i = 0; i < entry->typed.length; i++) {
        int byte = text_byte(entry->typed, i);
        if (byte == '\n')
            buffer_add_string(file, "\\n");
        else if (byte < ' ' || byte == 0x7f || byte == '\\' || byte == '"')
            buffer_format(file, "\\x%02x", byte);
        else
            buffer_add_byte(file, byte);
    }
    buffer_add_string(file, "\"\n");
}

void recording_write(const Recording *recording, Buffer *file) {
    buffer_format(file, "%s%d\nseconds %d\n", heading, FORMAT_VERSION, recording->seconds);
    buffer_format(file, "arithmetic %s\n", arithmetic_name(recording->arithmetic));
    if (recording->dialect)
        buffer_format(file, "dialect %s\n", recording->dialect->name);
    if (recording->seed)
        buffer_format(file, "seed %" PRIu32 "\n", recording->seed - 1);
    if (recording->clock)
        buffer_format(file, "start %s\n", recording->clock);
    LIST_EACH (Entry, entry, recording->entries)
        if (entry->kind == ENTRY_TYPED)
            write_typed(entry, file);
        else
            buffer_format(file, "%s %" PRId64 " %" PRId64 "\n", observables[entry->kind].name,
                          entry->count, entry->value);
    buffer_add_string(file, recording->was_stopped ? "stopped\noutput\n" : "output\n");
    buffer_add(file, recording->output.bytes, recording->output.length);
}

bool is_recording(Text file) {
    int length = (int)strlen(heading);
    return isdigit(text_byte(file, length)) && !memcmp(file.bytes, heading, length);
}

// Reads a number from 0 to `most`, and the blanks after it.
static bool read_number(const char **text, int64_t most, int64_t *number) {
    char *end = NULL;
    if (!isdigit((unsigned char)**text))
        return false;
    errno = 0;
    *number = strtoll(*text, &end, 10);
    *text = end + strspn(end, " ");
    return !errno && *number <= most;
}

// Takes the quotes and escapes out, in place.
static bool read_typed(char *text, Text *typed) {
    const char *from = text + 1;
    *typed = (Text){text, 0};
    if (*text != '"')
        return false;
    for (; *from && *from != '"'; from++) {
        int byte = (unsigned char)*from;
        if (byte == '\\' && from[1] == 'n') {
            byte = '\n';
            from++;
        } else if (byte == '\\') {
            if (from[1] != 'x' || !isxdigit((unsigned char)from[2]) ||
                !isxdigit((unsigned char)from[3]))
                return false;
            byte = (int)strtol((char[]){from[2], from[3], '\0'}, NULL, 16);
            from += 3;
        }
        text[typed->length++] = (char)byte;
    }
    return typed->length && !strcmp(from, "\"");
}

// `polls` carries a count over to the next thing typed.
static bool read_line(Recording *recording, const char *name, char *values, int64_t *polls) {
    const char *rest = values;
    Entry entry = {0};
    if (!strcmp(name, "type")) {
        entry = (Entry){.kind = ENTRY_TYPED, .count = *polls};
        *polls = 0;
        bool is_sound = read_typed(values, &entry.typed);
        LIST_PUSH(recording->entries, entry);
        return is_sound;
    }
    if (!strcmp(name, "polls"))
        return read_number(&rest, INT64_MAX, polls) && !*rest;
    if (!strcmp(name, "dialect"))
        return (recording->dialect = dialect_named(values));
    if (!strcmp(name, "arithmetic"))
        return arithmetic_named(values, &recording->arithmetic);
    if (!strcmp(name, "start"))
        return clock_start_is_valid(recording->clock = values);
    if (!strcmp(name, "stopped"))
        return (recording->was_stopped = !*values);
    if (!strcmp(name, "seed") && read_number(&rest, SEED_LIMIT - 1, &entry.value)) {
        recording->seed = (uint32_t)entry.value + 1;
        return !*rest;
    }
    if (!strcmp(name, "seconds") && read_number(&rest, LONGEST_SITTING, &entry.value)) {
        recording->seconds = (int)entry.value;
        return !*rest;
    }
    while (entry.kind < OBSERVE_COUNT && strcmp(name, observables[entry.kind].name))
        entry.kind++;
    if (entry.kind == OBSERVE_COUNT || !read_number(&rest, INT64_MAX, &entry.count) ||
        !read_number(&rest, observables[entry.kind].most, &entry.value))
        return !*name;
    LIST_PUSH(recording->entries, entry);
    return !*rest;
}

const char *recording_read(Recording *recording, Text file) {
    int64_t version = 0, polls = 0;
    for (int at = 0, number = 1; at < file.length; number++) {
        int end = text_line_end(file, at);
        Text line = text_part(file, at, end);
        char *name = arena_text(&recording->texts, line.bytes, text_trim_end(line, line.length));
        at = end + (end < file.length);
        if (number == 1) {
            const char *rest = name + strlen(heading);
            if (!read_number(&rest, FORMAT_VERSION, &version) || !version || *rest)
                return "it is a recording in a format that needs a later typein";
            recording->arithmetic = version == 1 ? ARITHMETIC_MIXED : ARITHMETIC_MICROSOFT;
        } else if (!strcmp(name, "output")) {
            buffer_add(&recording->output, file.bytes + at, file.length - at);
            recording->output_line = number + 1;
            return NULL;
        } else {
            char *values = name + strcspn(name, " ");
            if (*values)
                *values++ = '\0';
            if (!read_line(recording, name, values, &polls))
                return arena_format(&recording->texts, "the recording is damaged in line %d",
                                    number);
        }
    }
    return "the recording is cut short: it has no line that says 'output'";
}

void recording_free(Recording *recording) {
    LIST_FREE(recording->entries);
    arena_free(&recording->texts);
    buffer_free(&recording->output);
}

// Records a sitting as it happens, and plays one back.

enum { RECORDING_LIMIT = 16 << 20, ENTRY_SIZE = 32 }; // bytes; the latter is about a line's

static bool has_room(Recorder *recorder, size_t size) {
    recorder->size += size;
    recorder->is_full |= recorder->size > RECORDING_LIMIT;
    return !recorder->is_full;
}

static void record_printed(void *context, const char *text, size_t length) {
    Recorder *recorder = context;
    if (has_room(recorder, length))
        buffer_add(&recorder->recording.output, text, length);
}

static void record_typed(void *context, const char *text, size_t length) {
    Recorder *recorder = context;
    Recording *recording = &recorder->recording;
    if (has_room(recorder, ENTRY_SIZE + length))
        LIST_PUSH(recording->entries,
                  (Entry){.kind = ENTRY_TYPED,
                          .count = recorder->polls,
                          .typed = {arena_text(&recording->texts, text, length), (int)length}});
    recorder->polls = 0;
}

static void record_empty_poll(void *context) {
    ((Recorder *)context)->polls++;
}

static int64_t record_look(void *context, Observable observable, int64_t value) {
    Recorder *recorder = context;
    Recording *recording = &recorder->recording;
    int latest = recorder->latest[observable];
    if (observable == OBSERVE_CLOCK && recording->clock)
        return value;
    if (latest && recording->entries.items[latest - 1].value == value) {
        recording->entries.items[latest - 1].count++;
    } else if (has_room(recorder, ENTRY_SIZE)) {
        LIST_PUSH(recording->entries, (Entry){.kind = (int)observable, .count = 1, .value = value});
        recorder->latest[observable] = recording->entries.count;
    }
    return value;
}

void recorder_start(Recorder *recorder, Workspace *workspace) {
    *recorder = (Recorder){.recording = {.dialect = workspace->settings.dialect,
                                         .arithmetic = workspace->settings.runtime.arithmetic,
                                         .seed = workspace->settings.runtime.seed,
                                         .clock = workspace->settings.runtime.clock},
                           .started = process_seconds()};
    LIST_PUSH(workspace->host->console->views, (View){.context = recorder,
                                                      .printed = record_printed,
                                                      .typed = record_typed,
                                                      .found_no_key = record_empty_poll});
    clock_set_observer(workspace->runtime->clock, (ClockObserver){recorder, record_look});
    workspace->runtime->counts_polls = true;
}

void recorder_stop(Recorder *recorder, Workspace *workspace, Outcome outcome) {
    workspace->host->console->views.count--;
    clock_set_observer(workspace->runtime->clock, (ClockObserver){0});
    workspace->runtime->counts_polls = false;
    recorder->recording.seconds = (int)ceil(process_seconds() - recorder->started);
    recorder->recording.was_stopped = recorder->is_full || outcome == OUTCOME_NO_INPUT ||
                                      outcome == OUTCOME_INTERRUPTED ||
                                      outcome == OUTCOME_TERMINATED;
}

// The first entry of a kind that is not yet used up, or NULL. What was typed is used by taking it.
static const Entry *next_entry(Player *player, int kind) {
    const Recording *recording = player->recording;
    for (int *at = &player->places[kind].entry; *at < recording->entries.count; ++*at) {
        const Entry *entry = &recording->entries.items[*at];
        if (entry->kind != kind)
            continue;
        if (kind == ENTRY_TYPED || player->places[kind].used < entry->count)
            return entry;
        player->places[kind].used = 0;
    }
    return NULL;
}

static int64_t replay_look(void *context, Observable observable, int64_t value) {
    Player *player = context;
    const Entry *entry = next_entry(player, (int)observable);
    player->places[observable].used++;
    return entry ? entry->value : value;
}

void player_attach(Player *player, Runtime *runtime) {
    clock_set_observer(runtime->clock, (ClockObserver){player, replay_look});
    runtime->counts_polls = true;
}

static void take_typed(Player *player, const Entry *entry, Buffer *text) {
    buffer_add(text, entry->typed.bytes, entry->typed.length);
    player->places[ENTRY_TYPED].entry++;
    player->places[ENTRY_TYPED].used = 0;
}

ConsoleStatus player_read_line(Player *player, Buffer *line) {
    for (const Entry *entry; (entry = next_entry(player, ENTRY_TYPED));) {
        take_typed(player, entry, line);
        if (line->bytes[line->length - 1] == '\n') {
            buffer_truncate(line, line->length - 1);
            return CONSOLE_OK;
        }
    }
    return CONSOLE_NO_INPUT;
}

// While a trap is still to come, a wait for a key is not the end of the run.
ConsoleStatus player_read_key(Player *player, Buffer *key) {
    const Entry *entry = next_entry(player, ENTRY_TYPED);
    if (!entry)
        return next_entry(player, OBSERVE_TRAP) ? CONSOLE_OK : CONSOLE_NO_INPUT;
    if (player->places[ENTRY_TYPED].used++ >= entry->count)
        take_typed(player, entry, key);
    return CONSOLE_OK;
}
