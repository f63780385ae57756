// Tries the readings of a page, depth first. A program cannot be wound back, so each reading gets a
// run of its own. The clock is repeatable, which makes those runs alike up to where they part.
#include "base/process.h"
#include "tools/compare/trial.h"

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
