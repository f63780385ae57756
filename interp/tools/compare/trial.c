#include "tools/compare/trial.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

#include "base/process.h"
#include "host/signals.h"
#include "io/devices.h"
#include "runtime/builtins.h"
#include "tools/compare/page.h"

enum {
    SPARE_OUTPUT = 2 << 20, // a transcript holds this, and OUTPUT_A_BYTE for each of the page's
    OUTPUT_A_BYTE = 4,
    ENOUGH_TO_PLACE = 4096, // bytes that will tell where in a larger page the run is
    ENOUGH_TO_SHOW = 1 << 16,
};

static void stop(Trial *trial, Ending ending) {
    trial->ending = trial->ending == ENDING_NATURAL ? ending : trial->ending;
    signals_note(SIGALRM);
}

// 0 takes the limit away.
static void limit_time(double seconds) {
    struct sigaction action = {.sa_handler = signals_note, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGALRM, &action, NULL);
    long long microseconds = (long long)ceil(fmin(seconds, 1e8) * 1e6);
    struct timeval limit = {microseconds / 1000000, microseconds % 1000000};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = limit}, NULL);
}

Choice *trial_choose(Trial *trial) {
    if (trial->depth == trial->choices->count)
        LIST_PUSH(*trial->choices, (Choice){0});
    return &trial->choices->items[trial->depth++];
}

static void place_walk(Trial *trial) {
    Choice *choice = trial_choose(trial);
    if (!choice->options.count)
        page_find_run(&trial->walk, trial->body, &choice->options);
    trial->walk = page_start_walk(&trial->walk, choice->options.items[choice->taken].start);
    trial->is_placed = true;
}

// Whether the program has named a file, and has a statement that writes to one.
static bool may_have_changed_files(const Workspace *workspace) {
    const Code *code = workspace->machine.code;
    for (int i = 0; code && i < code->builtins.count; i++) {
        Keyword keyword = code->builtins.items[i]->keyword;
        bool writes =
            KEYWORD_IS_ONE_OF(keyword, HIDDEN_PRINT_FILE, KEYWORD_PUT, KEYWORD_KILL, KEYWORD_NAME,
                              KEYWORD_MKDIR, KEYWORD_RMDIR, KEYWORD_BSAVE, KEYWORD_SAVE);
        if ((writes && workspace->runtime->devices->root.length) ||
            (keyword == KEYWORD_SHELL && workspace->settings.runtime.allow_shell))
            return true;
    }
    return false;
}

static bool may_be_abandoned(const Trial *trial) {
    bool has_rivals = false;
    LIST_EACH (Choice, choice, *trial->choices)
        has_rivals |= choice->options.count > 1;
    return has_rivals && !trial->is_last && !trial->changed_files;
}

void trial_follow(Trial *trial) {
    Walk *walk = &trial->walk;
    walk->run = text_of(&trial->transcript.text);
    trial->changed_files = trial->changed_files || may_have_changed_files(trial->workspace);
    if (!trial->is_placed)
        place_walk(trial);
    if (trial->is_lost)
        return;
    walk_on(walk);
    trial->score = walk->run_at - trial->typist.echoed;
    if (walk_used_up_run(walk))
        return;
    trial->is_lost = true;
    trial->lost_at = walk->run_at;
    if (walk->rules->partial && walk->words && walk->page_at >= trial->body.end)
        stop(trial, ENDING_ENOUGH);
    else if (may_be_abandoned(trial))
        stop(trial, ENDING_ABANDONED);
}

static void take_printed(void *context, const char *text, size_t length) {
    Trial *trial = context;
    const Task *task = trial->task;
    if (trial->typist.is_echoing && *text != '\n')
        return;
    int before = (int)trial->transcript.text.length;
    transcript_add(&trial->transcript, trial->workspace, (Text){text, (int)length});
    Text run = text_of(&trial->transcript.text);
    bool ends_text = *text == '\n' && run.length > before && !text_is_blank(run, before - 1);
    if ((ends_text || run.length / ENOUGH_TO_PLACE > before / ENOUGH_TO_PLACE) &&
        text_is_blank(run, run.length - 1) &&
        (trial->is_placed || !task->rules.within || run.length >= ENOUGH_TO_PLACE))
        trial_follow(trial);
    if ((task->rules.partial && trial->is_lost && run.length - trial->lost_at > ENOUGH_TO_SHOW) ||
        (task->recording && task->recording->was_stopped &&
         run.length >= text_trim_end(task->page, task->page.length)))
        stop(trial, ENDING_ENOUGH);
}

static void run(Trial *trial) {
    Workspace *workspace = trial->workspace;
    Console *console = workspace->host->console;
    console->views.count = 0; // there is no standard output
    LIST_PUSH(console->views, (View){trial, .printed = take_printed});
    typist_attach(trial);
    limit_time(trial->task->timeout);
    trial->outcome = workspace_run(workspace);
    limit_time(0);
    console->views.count = 0;
    if (trial->outcome != OUTCOME_FAILED && !workspace_close_files(workspace))
        trial->outcome = OUTCOME_FAILED;
    if (trial->outcome == OUTCOME_TERMINATED && trial->ending == ENDING_NATURAL &&
        workspace->host->final_signal == SIGALRM)
        trial->ending = ENDING_TIMEOUT;
    trial_follow(trial);
    signals_post(signals_take() & ~(signals_last_ending() == SIGALRM ? SIGNAL_END : 0));
}

static bool ended_well(const Trial *trial) {
    const Task *task = trial->task;
    bool may_go_on = task->rules.partial && (trial->comparison.page_is_covered || trial->is_lost);
    if (may_go_on && trial->is_lost && trial->ending != ENDING_ABANDONED)
        return true; // whatever happened then lies beyond the page
    switch (trial->outcome) {
    case OUTCOME_ENDED:
    case OUTCOME_STOPPED:
    case OUTCOME_SYSTEM: return !trial->transcript.overflowed;
    case OUTCOME_NO_INPUT: return may_go_on || (trial->typist.wants_key && !task->rules.within);
    case OUTCOME_TERMINATED: return may_go_on && trial->ending != ENDING_NATURAL;
    default: return false;
    }
}

// For the search and the typist.
static Trial *trial_run(const Task *task, Choices *choices, bool is_last) {
    Trial *trial = allocate(1, sizeof *trial);
    *trial = (Trial){.task = task,
                     .choices = choices,
                     .is_last = is_last,
                     .workspace = workspace_new(&task->settings),
                     .transcript.limit = SPARE_OUTPUT + (size_t)task->page.length * OUTPUT_A_BYTE,
                     .body = page_body(task->page, &task->rules),
                     .walk = {.rules = &task->rules, .page = task->page}};
    trial->walk.body_end = trial->body.end;
    Listing listing = listing_copy(task->listing);
    trial->workspace->codepage = *listing.codepage;
    listing.codepage = &trial->workspace->codepage;
    workspace_replace(trial->workspace, &listing);
    run(trial);
    if (trial->ending != ENDING_ABANDONED) {
        trial->comparison =
            compare_texts(text_of(&trial->transcript.text), task->page, &task->rules);
        trial->succeeded = trial->comparison.matches && ended_well(trial);
    }
    return trial;
}

void trial_free(Trial *trial) {
    comparison_free(&trial->comparison);
    transcript_free(&trial->transcript);
    workspace_free(trial->workspace);
    free(trial);
}

enum {
    HINDSIGHT = 4,  // a wrong choice shows within this many further ones
    PATIENCE = 400, // trials in a row that may get no further
    MARGIN = 12,    // bytes by which a failure must outdo a success, as a few agree by chance
};

static void drop_choices(Choices *choices, int kept) {
    for (; choices->count > kept; choices->count--)
        LIST_FREE(LIST_LAST(*choices).options);
}

static void copy_taken(const Choices *choices, Choices *copy) {
    drop_choices(copy, 0);
    LIST_EACH (Choice, choice, *choices) {
        Choice taken = {0};
        LIST_PUSH(taken.options, choice->options.items[choice->taken]);
        LIST_PUSH(*copy, taken);
    }
}

static bool choose_again(Choices *choices, int settled) {
    while (choices->count > settled && choices->count &&
           ++LIST_LAST(*choices).taken == LIST_LAST(*choices).options.count)
        drop_choices(choices, choices->count - 1);
    return choices->count > settled && choices->count;
}

// Within a larger page a success is not enough, since a misread answer may just end the run early.
// A program that has changed files is not run again.
static bool ends_search(const Trial *trial) {
    if (trial->ending == ENDING_ABANDONED)
        return trial->outcome == OUTCOME_INTERRUPTED;
    bool is_signalled = trial->outcome == OUTCOME_INTERRUPTED ||
                        (trial->outcome == OUTCOME_TERMINATED && trial->ending != ENDING_ENOUGH);
    return is_signalled || trial->changed_files || (trial->succeeded && !trial->task->rules.within);
}

Trial *trial_search(const Task *task) {
    Choices choices = {0}, best_choices = {0};
    Trial *best = NULL;
    double deadline = process_seconds() + task->timeout;
    for (int stale = 0, best_score = 0; stale < PATIENCE; stale++) {
        Trial *trial = trial_run(task, &choices, false);
        drop_choices(&choices, trial->depth);
        bool is_over = ends_search(trial);
        int score = trial->score + MARGIN * trial->succeeded;
        if (!best || score > best_score || (is_over && trial->ending != ENDING_TIMEOUT)) {
            if (best)
                trial_free(best);
            best = trial;
            best_score = score;
            stale = 0;
            copy_taken(&choices, &best_choices);
        } else {
            trial_free(trial);
        }
        if (is_over || process_seconds() > deadline ||
            !choose_again(&choices, best_choices.count - HINDSIGHT))
            break;
    }
    if (best->ending == ENDING_ABANDONED && best->outcome != OUTCOME_INTERRUPTED) {
        trial_free(best);
        best = trial_run(task, &best_choices, true);
    }
    best->choices = NULL;
    drop_choices(&choices, 0);
    drop_choices(&best_choices, 0);
    LIST_FREE(choices);
    LIST_FREE(best_choices);
    return best;
}
