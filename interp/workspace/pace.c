#include "workspace/pace.h"

#include <strings.h>

#include "base/process.h"
#include "host/host_display.h"

enum { PC_INSTRUCTIONS = 300000, CHARACTER_COST = 300, SCROLL_COST = 9000 };
enum { FRAMES_OF_A_GAME = 3, ROUNDS_OF_A_WAIT = 8, FALSE_ALARM_LIMIT = 3, STEP_LIMIT = 16 };
enum { LOOKS = ROLE_POLLS | ROLE_TIMES, NOTICED = LOOKS | ROLE_SHOWS | ROLE_BLOCKS };

// In the PC's seconds. What goes on for BENCHMARK_TIME unseen is taken for a calculation.
static const double LONGEST_FRAME = 1.5, PACED_AFTER_FRAME = 3, PACED_AFTER_DELAY = 0.3,
                    LONGEST_DELAY = 10, BENCHMARK_TIME = 60;
// In real ones. A short debt waits for the end of the frame, so that a half-drawn one is seldom
// seen.
static const double NAP = 0.005, NAP_WITHIN_FRAME = 0.04, LONGEST_NAP = 0.05, NOTICEABLE = 0.2;
static const double STEP = 1.5; // the factor of one press of a speed key

static const struct {
    const char *name;
    double speed;
} named_speeds[] = {{"auto", SPEED_AUTO}, {"pc", SPEED_PC}, {"full", SPEED_FULL}};

bool pace_read_speed(const char *text, double *speed) {
    for (int i = 0; i < COUNT_OF(named_speeds); i++)
        if (!strcasecmp(text, named_speeds[i].name)) {
            *speed = named_speeds[i].speed;
            return true;
        }
    char *end = NULL;
    *speed = strtod(text, &end);
    return !*end && *speed > 0 && isfinite(*speed);
}

const char *pace_speed_name(double speed) {
    for (int i = 0; i < COUNT_OF(named_speeds); i++)
        if (speed == named_speeds[i].speed)
            return named_speeds[i].name;
    return NULL;
}

static bool is_fixed(const Pace *pace) {
    return pace->speed != SPEED_AUTO && pace->speed != SPEED_FULL;
}

// Whether SPEED_AUTO applies to this run at all.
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
    return is_fixed(pace) || (pace->speed == SPEED_AUTO && pace->is_counting);
}

// The jump of IF ... THEN 100 has no place of its own in code that is not watched.
bool pace_may_stop_at(const Pace *pace, int statement) {
    return pace->machine->code->statements.items[statement].origin == statement;
}

static void announce(Pace *pace) {
    char speed[40] = "the speed";
    if (pace->steps)
        snprintf(speed, sizeof speed, "%.2gx the speed", pow(STEP, pace->steps));
    host_notice(pace->host, "paced at %s %s; slower F11/Alt-, faster F12/Alt+", speed,
                pace->speed > 0 ? "given" : "of a PC");
    pace->is_announced = true;
}

static void obey_keys(Pace *pace) {
    Console *console = pace->host->console;
    if (console->source.is_attended)
        console_collect_keys(console);
    int steps = console->keyboard.speed_steps;
    console->keyboard.speed_steps = 0;
    if (!steps)
        return;
    steps = (int)fmax(fmin(pace->steps + steps, STEP_LIMIT), -STEP_LIMIT);
    double now = process_seconds();
    pace->due = now + (pace->due - now) * pow(STEP, pace->steps - steps);
    pace->steps = steps;
    terminal_drop_notices(&pace->host->terminal); // a key is answered at once
    announce(pace);
}

// Sleeps until the time is due. Time that went on input or on sound is not made up for.
static void pay(Pace *pace, double seconds, double shortest_nap) {
    pace->host->console->keyboard.takes_speed_keys = pace->is_announced;
    double now = process_seconds();
    pace->due = fmax(pace->due, now - NAP_WITHIN_FRAME) + seconds / pow(STEP, pace->steps);
    while (pace->due - now > shortest_nap) {
        console_wait(pace->machine->runtime, fmin(pace->due - now, LONGEST_NAP), false);
        obey_keys(pace);
        now = process_seconds();
        shortest_nap = NAP;
    }
}

// Pays the delay, and the work too while a game is on, and drops the rest.
static void settle(Pace *pace, unsigned roles) {
    Tally *tally = &pace->tally;
    double owed = tally->delay < BENCHMARK_TIME ? fmin(tally->delay, LONGEST_DELAY) : 0;
    if (tally->work > LONGEST_FRAME) // it has been thinking
        tally->paced_time_left = 0;
    if (tally->paced_time_left > 0)
        owed += tally->work;
    tally->paced_time_left =
        fmax(tally->paced_time_left - tally->work, tally->delay && owed ? PACED_AFTER_DELAY : 0);
    bool ends_frame = tally->delay || roles & LOOKS;
    tally->work = tally->delay = 0;
    if (!owed)
        return;
    tally->unpaced = 0;
    tally->was_of_use = true;
    if ((pace->slept += owed) > NOTICEABLE && !pace->is_announced)
        announce(pace);
    pay(pace, owed, ends_frame ? NAP : NAP_WITHIN_FRAME);
}

// Called at each look at the keys or the clock. Several idle rounds in a row are a wait. One that
// counts becomes a delay; any other is paid at once, only to rest the processor.
// Returns whether to leave the debt open, since a loop that hears only Escape may be a benchmark.
static bool end_round(Pace *pace, unsigned roles) {
    Tally *tally = &pace->tally;
    bool counts = tally->since_look & ROLE_COUNTS && !((tally->since_look | roles) & ROLE_TIMES);
    tally->idle_rounds = tally->has_worked ? 0 : MIN(tally->idle_rounds + 1, ROUNDS_OF_A_WAIT);
    tally->since_look = 0;
    tally->has_worked = false;
    if (tally->idle_rounds < ROUNDS_OF_A_WAIT)
        return roles & ROLE_ONLY_ESCAPES && tally->paced_time_left <= 0;
    if (counts) {
        tally->delay += tally->work;
    } else {
        pay(pace, tally->work, NAP);
        tally->unpaced = 0;
        tally->was_of_use = true;
    }
    tally->round -= tally->work;
    tally->work = 0;
    return roles & ROLE_ONLY_ESCAPES;
}

// Decides whether the round since the last poll was a frame. One that shows a count and works
// nothing out is a stopwatch, and is taken for a frame although its keys do not steer.
static void end_frame(Tally *tally, unsigned roles) {
    bool is_stopwatch = !((tally->since_poll & ROLE_WORKS) | (roles & ROLE_ONLY_ESCAPES));
    bool is_frame = tally->since_poll & ROLE_SHOWS && tally->round < LONGEST_FRAME &&
                    (roles & ROLE_STEERS || tally->since_poll & ROLE_ERASES || is_stopwatch);
    tally->frames += is_frame && tally->frames < FRAMES_OF_A_GAME;
    if (is_frame && tally->frames == FRAMES_OF_A_GAME)
        tally->paced_time_left = PACED_AFTER_FRAME;
    tally->since_poll = 0;
    tally->round = 0;
}

static void set_counting(Pace *pace, bool is_counting) {
    bool is_game = pace->tally.frames == FRAMES_OF_A_GAME;
    pace->is_counting = is_counting;
    pace->needs_compiling = true;
    pace->tally = (Tally){.frames = is_game ? FRAMES_OF_A_GAME : 0};
    runtime_halt(pace->machine->runtime, HALT_RECOMPILE);
}

static void charge(Tally *tally, double seconds, bool is_delay) {
    *(is_delay ? &tally->delay : &tally->work) += seconds;
    tally->round += is_delay ? 0 : seconds;
    tally->unpaced += seconds;
}

// Counts a statement that is about to run, and stops counting if that has long been in vain.
static void judge(Pace *pace, int statement) {
    const Profile *profile = &pace->profiles.items[statement];
    Tally *tally = &pace->tally;
    unsigned roles = profile->roles;
    bool stays_open = roles & LOOKS && !(roles & ROLE_BLOCKS) && end_round(pace, roles);
    if (roles & NOTICED && !stays_open)
        settle(pace, roles);
    if (roles & ROLE_BLOCKS)
        *tally = (Tally){.frames = tally->frames, .was_of_use = true};
    else if (roles & (ROLE_POLLS | ROLE_STEERS))
        end_frame(tally, roles);
    tally->since_look |= roles;
    tally->since_poll |= roles;
    tally->has_worked |= !(roles & ROLE_IDLE);
    charge(tally, profile->cost / rate(pace), roles & ROLE_DELAYS);
    if (tally->unpaced < BENCHMARK_TIME || !pace_may_stop_at(pace, statement))
        return;
    int *alarms_left = &pace->triggers.items[pace->trigger];
    *alarms_left = tally->was_of_use ? FALSE_ALARM_LIMIT : *alarms_left - 1;
    set_counting(pace, false);
}

static void step(void *context, int statement) {
    Pace *pace = context;
    if (pace->speed == SPEED_PC) {
        pay(pace, pace->tally.work, NAP);
        pace->tally.work = pace->profiles.items[statement].cost / rate(pace);
    } else if (is_fixed(pace)) {
        pay(pace, 1 / pace->speed, NAP);
    } else if (pace->speed == SPEED_AUTO && pace->is_counting) {
        judge(pace, statement);
    } else if (pace->speed == SPEED_AUTO && statement < pace->triggers.count &&
               pace->triggers.items[statement]) {
        pace->trigger = statement;
        set_counting(pace, true);
    }
}

static void note_printed(void *context, const char *text, size_t length) {
    Pace *pace = context;
    bool scrolls = *text == '\n' && screen_row(&pace->host->console->screen) >= SCREEN_ROWS - 1;
    charge(&pace->tally, (scrolls ? SCROLL_COST : (double)length * CHARACTER_COST) / rate(pace),
           false);
}

// Rounds that each answer a key are an editor's or a menu's, and no frames.
static void note_typed(void *context, const char *text, size_t length) {
    (void)text, (void)length;
    Tally *tally = &((Pace *)context)->tally;
    if (tally->frames < FRAMES_OF_A_GAME)
        tally->frames = 0;
}

void pace_init(Pace *pace, double speed, Host *host, Machine *machine) {
    *pace = (Pace){.host = host, .machine = machine};
    pace_set_speed(pace, speed);
    machine->pacer = (Pacer){pace, step};
}

// A speed that the user has asked for needs no announcing.
void pace_set_speed(Pace *pace, double speed) {
    pace->speed = speed;
    pace->steps = 0;
    pace->is_announced = speed != SPEED_AUTO;
    pace->needs_compiling = true;
}

void pace_prepare(Pace *pace, const Program *program) {
    Console *console = pace->host->console;
    if (!may_judge(pace) && pace->speed != SPEED_PC)
        return;
    if (!pace->has_view)
        LIST_PUSH(console->views, (View){pace, .printed = note_printed, .typed = note_typed});
    pace->has_view = true;
    profile_program(&pace->profiles, program);
    while (may_judge(pace) && pace->triggers.count < pace->profiles.count) {
        bool is_trigger = pace->profiles.items[pace->triggers.count].roles & ROLE_TRIGGER;
        LIST_PUSH(pace->triggers, is_trigger ? FALSE_ALARM_LIMIT : 0);
        // Code cannot be changed during a call, so a trigger would come too late.
        if (is_trigger && program->source.dialect->has_subs) {
            pace->trigger = pace->triggers.count - 1;
            pace->is_counting = true;
        }
    }
}

void pace_forget(Pace *pace) {
    LIST_FREE(pace->profiles);
    LIST_FREE(pace->triggers);
    pace->is_counting = false;
}

void pace_start(Pace *pace) {
    pace->tally = (Tally){.was_of_use = true};
    pace->due = pace->slept = 0;
    pace->host->console->keyboard.takes_speed_keys = false;
}
