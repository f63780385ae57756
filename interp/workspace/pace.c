#include "workspace/pace.h"

#include <strings.h>

#include "base/process.h"

enum { PC_INSTRUCTIONS = 300000, CHARACTER_COST = 300, SCROLL_COST = 9000 };
enum { FRAMES_OF_A_GAME = 3, ROUNDS_OF_A_WAIT = 8, FALSE_ALARM_LIMIT = 3, STEP_LIMIT = 16 };
enum { LOOKS = ROLE_POLLS | ROLE_TIMES, NOTICED = LOOKS | ROLE_SHOWS | ROLE_BLOCKS };

// In the PC's seconds.
static const double LONGEST_FRAME = 1.5, GAME_LEASE = 3, DELAY_LEASE = 0.3, LONGEST_DELAY = 10,
                    PATIENCE = 60;
// In real ones. A short debt waits for the end of the frame, so that half of one is seldom seen.
static const double NAP = 0.005, NAP_WITHIN_FRAME = 0.04, LONGEST_NAP = 0.05, NOTICEABLE = 0.2;
static const double STEP = 1.5;

bool pace_read_speed(const char *text, double *speed) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (!*end && number > 0 && isfinite(number))
        *speed = number;
    else if (!strcasecmp(text, "auto"))
        *speed = SPEED_AUTO;
    else if (!strcasecmp(text, "pc"))
        *speed = SPEED_PC;
    else if (!strcasecmp(text, "full"))
        *speed = SPEED_FULL;
    else
        return false;
    return true;
}

static bool is_fixed(const Pace *pace) {
    return pace->speed != SPEED_AUTO && pace->speed != SPEED_FULL;
}

static bool may_judge(const Pace *pace) {
    const Runtime *runtime = pace->machine->runtime;
    return runtime->console->source.is_attended && !runtime->options.clock &&
           runtime->dialect->machine_speed;
}

// In instructions of the first PC's BASIC a second.
static double rate(const Pace *pace) {
    return (double)PC_INSTRUCTIONS * MAX(pace->machine->runtime->dialect->machine_speed, 1);
}

bool pace_wants_watching(const Pace *pace) {
    return is_fixed(pace) || (pace->speed == SPEED_AUTO && pace->is_alert);
}

// The jump of IF ... THEN 100 has no place of its own in code that is not watched.
bool pace_may_stop_at(const Pace *pace, int statement) {
    return pace->machine->code->statements.items[statement].origin == statement;
}

static void announce(Pace *pace) {
    char speed[40] = "the speed", text[120];
    if (pace->steps)
        snprintf(speed, sizeof speed, "%.2gx the speed", pow(STEP, pace->steps));
    snprintf(text, sizeof text, "typein: paced at %s %s; slower F11/Alt-, faster F12/Alt+", speed,
             pace->speed > 0 ? "given" : "of a PC");
    host_notice(pace->host, text);
    pace->is_announced = true;
}

static void obey_keys(Pace *pace) {
    Console *console = pace->host->console;
    if (console->source.is_attended)
        console->source.collect_keys(console->source.context, false);
    int steps = console->controls.speed_steps;
    console->controls.speed_steps = 0;
    if (!steps)
        return;
    steps = (int)fmax(fmin(pace->steps + steps, STEP_LIMIT), -STEP_LIMIT);
    double now = process_seconds();
    pace->due = now + (pace->due - now) * pow(STEP, pace->steps - steps);
    pace->steps = steps;
    announce(pace);
}

// Time that went on input or on sound is not made up for.
static void pay(Pace *pace, double seconds, double shortest_nap) {
    pace->host->console->controls.is_paced = pace->is_announced;
    double now = process_seconds();
    pace->due = fmax(pace->due, now - NAP_WITHIN_FRAME) + seconds / pow(STEP, pace->steps);
    while (pace->due - now > shortest_nap) {
        console_wait(pace->machine->runtime, fmin(pace->due - now, LONGEST_NAP), false);
        obey_keys(pace);
        now = process_seconds();
        shortest_nap = NAP;
    }
}

static void settle(Pace *pace, unsigned roles) {
    Ledger *ledger = &pace->ledger;
    double owed = ledger->delay < PATIENCE ? fmin(ledger->delay, LONGEST_DELAY) : 0;
    if (ledger->work > LONGEST_FRAME) // it has been thinking
        ledger->lease = 0;
    if (ledger->lease > 0)
        owed += ledger->work;
    ledger->lease = fmax(ledger->lease - ledger->work, ledger->delay && owed ? DELAY_LEASE : 0);
    bool ends_frame = ledger->delay || roles & LOOKS;
    ledger->work = ledger->delay = 0;
    if (!owed)
        return;
    ledger->unpaced = 0;
    ledger->was_of_use = true;
    if ((pace->slept += owed) > NOTICEABLE && !pace->is_announced)
        announce(pace);
    pay(pace, owed, ends_frame ? NAP : NAP_WITHIN_FRAME);
}

// A wait that counts is a delay. One that goes by the clock needs no pacing, and only rests.
// Returns whether the debt can stay open: where only Escape is heard, this may yet prove a long
// count.
static bool end_round(Pace *pace, unsigned roles) {
    Ledger *ledger = &pace->ledger;
    bool counts = ledger->since_look & ROLE_COUNTS && !((ledger->since_look | roles) & ROLE_TIMES);
    ledger->idle_rounds = ledger->has_worked ? 0 : MIN(ledger->idle_rounds + 1, ROUNDS_OF_A_WAIT);
    ledger->since_look = 0;
    ledger->has_worked = false;
    if (ledger->idle_rounds < ROUNDS_OF_A_WAIT)
        return roles & ROLE_ONLY_ESCAPES && ledger->lease <= 0;
    if (counts) {
        ledger->delay += ledger->work;
    } else {
        pay(pace, ledger->work, NAP);
        ledger->unpaced = 0;
        ledger->was_of_use = true;
    }
    ledger->round -= ledger->work;
    ledger->work = 0;
    return roles & ROLE_ONLY_ESCAPES;
}

// A round that works nothing out is no search, whatever the keys do: it is a stopwatch.
static void end_frame(Ledger *ledger, unsigned roles) {
    bool is_stopwatch = !((ledger->since_poll & ROLE_WORKS) | (roles & ROLE_ONLY_ESCAPES));
    bool is_frame = ledger->since_poll & ROLE_SHOWS && ledger->round < LONGEST_FRAME &&
                    (roles & ROLE_STEERS || ledger->since_poll & ROLE_ERASES || is_stopwatch);
    ledger->frames += is_frame && ledger->frames < FRAMES_OF_A_GAME;
    if (is_frame && ledger->frames == FRAMES_OF_A_GAME)
        ledger->lease = GAME_LEASE;
    ledger->since_poll = 0;
    ledger->round = 0;
}

static void set_alert(Pace *pace, bool is_alert) {
    pace->is_alert = is_alert;
    pace->ledger = (Ledger){.frames = pace->ledger.frames / FRAMES_OF_A_GAME * FRAMES_OF_A_GAME};
    runtime_halt(pace->machine->runtime, HALT_RECOMPILE);
}

static void charge(Ledger *ledger, double seconds, bool is_delay) {
    *(is_delay ? &ledger->delay : &ledger->work) += seconds;
    ledger->round += is_delay ? 0 : seconds;
    ledger->unpaced += seconds;
}

static void judge(Pace *pace, int statement) {
    const Profile *profile = &pace->profiles.items[statement];
    Ledger *ledger = &pace->ledger;
    unsigned roles = profile->roles;
    bool stays_open = roles & LOOKS && !(roles & ROLE_BLOCKS) && end_round(pace, roles);
    if (roles & NOTICED && !stays_open)
        settle(pace, roles);
    if (roles & ROLE_BLOCKS)
        *ledger = (Ledger){.frames = ledger->frames, .was_of_use = true};
    else if (roles & (ROLE_POLLS | ROLE_STEERS))
        end_frame(ledger, roles);
    ledger->since_look |= roles;
    ledger->since_poll |= roles;
    ledger->has_worked |= !(roles & ROLE_IDLE);
    charge(ledger, profile->cost / rate(pace), roles & ROLE_DELAYS);
    if (ledger->unpaced < PATIENCE || !pace_may_stop_at(pace, statement))
        return;
    int *alarms_left = &pace->cues.items[pace->cue];
    *alarms_left = ledger->was_of_use ? FALSE_ALARM_LIMIT : *alarms_left - 1;
    set_alert(pace, false);
}

static void step(void *context, int statement) {
    Pace *pace = context;
    if (pace->speed == SPEED_PC) {
        pay(pace, pace->ledger.work, NAP);
        pace->ledger.work = pace->profiles.items[statement].cost / rate(pace);
    } else if (is_fixed(pace)) {
        pay(pace, 1 / pace->speed, NAP);
    } else if (pace->speed == SPEED_AUTO && pace->is_alert) {
        judge(pace, statement);
    } else if (pace->speed == SPEED_AUTO && statement < pace->cues.count &&
               pace->cues.items[statement]) {
        pace->cue = statement;
        set_alert(pace, true);
    }
}

static void note_printed(void *context, const char *text, size_t length) {
    Pace *pace = context;
    bool scrolls = *text == '\n' && screen_row(&pace->host->console->screen) >= SCREEN_ROWS - 1;
    charge(&pace->ledger, (scrolls ? SCROLL_COST : (double)length * CHARACTER_COST) / rate(pace),
           false);
}

// Rounds that each answer a key are an editor's or a menu's, and no frames.
static void note_typed(void *context, const char *text, size_t length) {
    (void)text, (void)length;
    Ledger *ledger = &((Pace *)context)->ledger;
    if (ledger->frames < FRAMES_OF_A_GAME)
        ledger->frames = 0;
}

void pace_init(Pace *pace, double speed, Host *host, Machine *machine) {
    *pace = (Pace){
        .speed = speed, .host = host, .machine = machine, .is_announced = speed != SPEED_AUTO};
    machine->pacer = (Pacer){pace, step};
}

void pace_prepare(Pace *pace, const Program *program) {
    Console *console = pace->host->console;
    if (!pace->has_view &&
        (pace->has_view = console->source.is_attended || pace->speed == SPEED_PC))
        LIST_PUSH(console->views, (View){pace, .printed = note_printed, .typed = note_typed});
    if (!may_judge(pace) && pace->speed != SPEED_PC)
        return;
    profile_program(&pace->profiles, program);
    while (may_judge(pace) && pace->cues.count < pace->profiles.count) {
        bool is_cue = pace->profiles.items[pace->cues.count].roles & ROLE_CUE;
        LIST_PUSH(pace->cues, is_cue ? FALSE_ALARM_LIMIT : 0);
        // Code cannot be changed during a call, so a cue would come too late.
        if (is_cue && program->source.dialect->has_subs) {
            pace->cue = pace->cues.count - 1;
            pace->is_alert = true;
        }
    }
}

void pace_forget(Pace *pace) {
    LIST_FREE(pace->profiles);
    LIST_FREE(pace->cues);
    pace->is_alert = false;
}

void pace_start(Pace *pace) {
    pace->ledger = (Ledger){.was_of_use = true};
    pace->due = pace->slept = 0;
    pace->host->console->controls.is_paced = false;
}
