// A sitting: all that reached a program from outside, and what it printed.
// docs/comparing.md describes the file, which later releases must go on reading.
#pragma once

#include "pc/clock.h"
#include "tools/compare/text.h"
#include "workspace/workspace.h"

enum { ENTRY_TYPED = OBSERVE_COUNT, ENTRY_KINDS };

// Either `count` looks of a observable that all gave `value`, or something typed after `count`
// polls of the keyboard that found nothing.
typedef struct {
    int kind;
    int64_t count, value;
    Text typed;
} Entry;

typedef struct {
    const Dialect *dialect; // if one was forced
    Arithmetic arithmetic;
    const char *clock; // the start of a repeatable one, or NULL
    uint32_t seed;     // as in RuntimeOptions
    int seconds;       // that the sitting took
    bool was_stopped;  // before the program's end
    LIST(Entry) entries;
    Arena texts;
    Buffer output;
    int output_line; // of the file, from 1, once it has been read
} Recording;

// These two take a file's text as UTF-8 with LF.
bool is_recording(Text file);
// Returns NULL, or what is wrong. That lasts as long as the recording.
const char *recording_read(Recording *recording, Text file);
void recording_write(const Recording *recording, Buffer *file);
void recording_free(Recording *recording);

typedef struct {
    Recording recording;
    int latest[OBSERVE_COUNT]; // each observable's last entry, counted from 1
    int64_t polls;             // that have found nothing since the last thing typed
    size_t size;
    bool is_full; // the recording stops short of the sitting
    double started;
} Recorder;

// Takes over the workspace's hooks.
void recorder_start(Recorder *recorder, Workspace *workspace);
void recorder_stop(Recorder *recorder, Workspace *workspace, Outcome outcome);

// A player that is zeroed but for its recording stands at the start.
typedef struct {
    const Recording *recording;
    struct {
        int entry;
        int64_t used; // of its count
    } places[ENTRY_KINDS];
} Player;

// Becomes the witness of the runtime's clock.
void player_attach(Player *player, Runtime *runtime);
ConsoleStatus player_read_line(Player *player, Buffer *line);
// One poll of the keyboard, which may find nothing.
ConsoleStatus player_read_key(Player *player, Buffer *key);
