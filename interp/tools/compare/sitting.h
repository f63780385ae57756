// Records a sitting as it happens, and plays one back.
#pragma once

#include "tools/compare/recording.h"
#include "workspace/workspace.h"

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
