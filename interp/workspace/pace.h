// Holds a game to the speed of the first PC, and lets everything else run.
//
// Time matters only where the user can notice it. So a statement's cost on the PC becomes a debt,
// which is slept off just before the program next shows something or looks at the keys or the
// clock. Three kinds of debt are paid: that of a loop which only counts; that of a loop which only
// waits, but counts or reads the clock; and all of it while a game is on. A game is on while frames
// keep coming. A frame is a short round that shows something, and polls keys that steer, moves a
// thing or only counts. Any other debt, and any that is too long to have been meant, is dropped.
//
// Counting needs a WATCH before each statement, which rules machine code out. So at first only the
// triggers have one: the few statements where a game or a delay could begin (profile.h). A trigger
// has the program compiled again with all of them, until it has long found nothing to pace. A
// trigger that keeps raising false alarms, such as a search's poll for Escape, is taken out.
#pragma once

#include <math.h>

#include "host/host.h"
#include "vm/machine.h"
#include "workspace/profile.h"

// A speed is statements a second, or one of these.
#define SPEED_AUTO 0.0
#define SPEED_PC (-1.0)
#define SPEED_FULL ((double)INFINITY)

// Times are the PC's seconds.
typedef struct {
    double work, delay;     // the debts
    double paced_time_left; // for how much longer work is paid for
    double round;           // the work since the last poll
    double unpaced;         // since anything was last paid or waited for
    int frames;             // up to as many as make a game
    int idle_rounds;        // in a row, each from one look at the keys or the clock to the next
    unsigned since_look, since_poll; // the roles that have been played
    bool has_worked;                 // since the last look
    bool was_of_use;                 // something has been paid since the trigger
} Tally;

typedef struct {
    double speed;
    Host *host;
    Machine *machine;
    Profiles profiles;
    IntList triggers; // for each statement, the false alarms that it may still raise
    bool is_counting; // every statement is watched
    int trigger;      // the statement that started the counting
    Tally tally;
    int steps;    // by the keys: how much faster than the speed
    double due;   // the real time up to which the run has slept, or should have
    double slept; // in all, by the rules of auto
    bool is_announced, has_view;
    bool needs_compiling; // the statements that need a WATCH are no longer those that have one
} Pace;

// Reads auto, pc, full or a number, in any letter case.
bool pace_read_speed(const char *text, double *speed);
// auto, pc or full, or NULL for a number.
const char *pace_speed_name(double speed);
void pace_init(Pace *pace, double speed, Host *host, Machine *machine);
void pace_set_speed(Pace *pace, double speed);
// Call before compiling.
void pace_prepare(Pace *pace, const Program *program);
// Call when the program is dropped.
void pace_forget(Pace *pace);
// Call when a run starts or goes on.
void pace_start(Pace *pace);
// Whether every statement needs a WATCH. When that changes, the run halts with HALT_RECOMPILE.
bool pace_wants_watching(const Pace *pace);
// Whether a run that stands before a statement can go on in code that is not watched.
bool pace_may_stop_at(const Pace *pace, int statement);
