// The workspace ties a listing to a running machine. Running a file, the prompt and the comparer
// each use one.
//
// The listing is the truth. Its tree and its bytecode are a cache, made when they are needed and
// dropped when a line changes; variables live outside that cache. The machine runs until it halts.
// A statement that needs the listing or the compiler, such as RUN or CHAIN, halts it with a
// request, which the workspace performs before it lets the machine go on.
//
// The tools stand above the workspace, so it is handed the few functions of theirs that it needs.
#pragma once

#include "compile/compile.h"
#include "host/loudspeaker.h"
#include "host/wav.h"
#include "workspace/pace.h"

enum { STATUS_OK, STATUS_FAILED, STATUS_TROUBLE, STATUS_NO_INPUT, STATUS_INTERRUPTED = 130 };

enum { LINE_STEP = 10 };

typedef enum { ENGINE_AUTO, ENGINE_VM, ENGINE_NATIVE } Engine;

typedef struct {
    // Fill an empty listing from a file, or from a bundled program. See tools/intake/load.h.
    bool (*load)(Listing *listing, const char *path);
    bool (*load_bundled)(Listing *listing, const char *name);
    // Adds the text that SAVE writes.
    void (*show)(const Listing *listing, Buffer *utf8);
    // Adds the likely fixes to the errors of a run.
    void (*add_hints)(const Program *program, ErrorCode code, Diagnostics *errors);
} Tools;

typedef struct {
    const Dialect *dialect; // NULL to find it from each listing
    Engine engine;
    bool unoptimized;
    double speed;      // see pace.h
    const char *sound; // the WAV file, or NULL
    bool is_muted;
    RuntimeOptions runtime;
    Tools tools;
    int input, output; // the console's file descriptors
} Settings;

typedef enum {
    OUTCOME_RUNNING, // only inside the workspace
    OUTCOME_ENDED,
    OUTCOME_STOPPED, // by STOP
    OUTCOME_SYSTEM,
    OUTCOME_EDITING,  // AUTO or EDIT, which are the prompt's; see Machine.request
    OUTCOME_FAILED,   // see Runtime.fault
    OUTCOME_MISTAKES, // the program did not start; see Code.faults
    OUTCOME_NO_INPUT,
    OUTCOME_INTERRUPTED,
    OUTCOME_TERMINATED,
} Outcome;

typedef struct Native Native;

typedef struct {
    Settings settings;
    Codepage codepage;
    Host *host;
    Loudspeaker *loudspeaker; // NULL if it is muted, or a file listens
    Wav wav;
    Runtime *runtime;
    Machine machine;
    Pace pace;
    Native *native; // NULL where the VM runs everything

    Listing listing;
    bool unsaved;
    int edits;              // how often the listing has changed
    bool numbers_all_lines; // IBasic's too, so that they can be edited at the prompt
    // Called before an unsaved listing is replaced or emptied. It may be NULL.
    void (*rescue)(void *context);
    void *rescue_context;

    // Made from the listing when they are needed, and dropped when it changes.
    Program program;
    Listing earlier_direct; // direct statements whose variables must outlast a redefinition
    Compiler *compiler;
    Type compiled_types[26];
    int unit_line;        // the first line of the running direct statement, or 0
    int clearings;        // how often the variables and traps have been forgotten
    int continue_address; // for CONT, or NO_ADDRESS
} Workspace;

Workspace *workspace_new(const Settings *settings);
void workspace_free(Workspace *workspace);

// Takes over a listing, or with NULL empties the present one.
void workspace_replace(Workspace *workspace, Listing *listing);
// Call after changing the listing's lines or dialect. Variables are lost, as in GW-BASIC.
void workspace_edited(Workspace *workspace);
// Call instead after changing only IBasic's subs. Variables stay, but CONT is no longer possible.
void workspace_redefined(Workspace *workspace);
// Numbers the lines of an IBasic listing afresh. The numbers are no part of their text.
void number_lines(Listing *listing);
// Call when lines no longer stand where they did in their file.
void forget_file_places(Listing *listing);
// The index of the line with a number, or NOT_FOUND.
int find_line(const Listing *listing, int number);
// The lines in a range of numbers, where either end may be OMITTED.
void find_range(const Listing *listing, const Value *ends, int *first_index, int *count);
// Parses and compiles what is not yet.
const Code *workspace_code(Workspace *workspace);

void workspace_set_speed(Workspace *workspace, double speed);

// Each flushes all output before it returns.
Outcome workspace_run(Workspace *workspace);
Outcome workspace_run_direct(Workspace *workspace, const Listing *typed);
// On failure, see Runtime.fault.
bool workspace_close_files(Workspace *workspace);

// Says on standard error how a run ended, if that is worth saying, and returns its exit status.
int workspace_report(Workspace *workspace, Outcome outcome);
// Takes an errno, and returns the exit status.
int report_lost_output(int cause);
// What follows the word "line" in a message about one.
const char *line_name(Arena *arena, const Listing *listing, int index);
// The original wording with its line number, and then the cause.
const char *fault_message(Arena *arena, const Program *program, ErrorCode error, const char *cause,
                          Position where);

// For the requests. Those that do not raise return OUTCOME_RUNNING to go on at Runtime.address.
Outcome perform_request(Workspace *workspace);
void workspace_clear(Workspace *workspace, const bool *kept_slots);
void workspace_drop_code(Workspace *workspace);
bool workspace_has_mistakes(const Workspace *workspace);
// Compiles again if DEFINT, TRON or pacing has made that necessary, and keeps the place in the run.
void workspace_refresh_code(Workspace *workspace);
