#include "tools/compare/sitting.h"

#include <math.h>

#include "base/process.h"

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
                                         .clock = workspace->settings.runtime.clock},
                           .started = process_seconds()};
    LIST_PUSH(workspace->host->console->views, (View){.context = recorder,
                                                      .printed = record_printed,
                                                      .typed = record_typed,
                                                      .found_no_key = record_empty_poll});
    clock_set_observer(workspace->runtime->clock, (ClockObserver){recorder, record_look});
}

void recorder_stop(Recorder *recorder, Workspace *workspace, Outcome outcome) {
    workspace->host->console->views.count--;
    clock_set_observer(workspace->runtime->clock, (ClockObserver){0});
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
