#include "native/inlining.h"

#include <stdlib.h>

#include "native/control_flow.h"

enum { SMALL = 72, GROWTH_LIMIT = 600, ROUNDS = 2 };

typedef struct {
    const Plan *plan;
    int first;
    bool *is_member; // for each step
    IntList members; // in their order
} Routine;

static Routine sorted_steps(const Plan *plan, int first, bool follows_calls) {
    Routine routine = {plan, first, plan_allocate(plan, plan->steps.count, sizeof(bool)),
                       control_flow_reach(plan, first, follows_calls)};
    LIST_EACH (int, step, routine.members)
        routine.is_member[*step] = true;
    for (int step = 0, count = 0; step < plan->steps.count; step++)
        if (routine.is_member[step])
            routine.members.items[count++] = step;
    return routine;
}

static bool is_worth_copying(const Routine *routine) {
    LIST_EACH (int, step, routine->members)
        if (leads_outside(routine->plan, step_at(routine->plan, *step)))
            return false;
    return routine->members.count <= SMALL;
}

static int moved(const int *places, int step) {
    return step == OUTSIDE ? OUTSIDE : places[step];
}

// `places` has each old step's new index. The copy goes right after the call.
static void copy_routine(const Routine *routine, const int *places, Step *steps, int call) {
    const Plan *plan = routine->plan;
    int *copies = plan_allocate(plan, plan->steps.count, sizeof *copies);
    for (int i = 0; i < routine->members.count; i++)
        copies[routine->members.items[i]] = call + 1 + i;
    LIST_EACH (int, member, routine->members) {
        Step step = plan->steps.items[*member];
        step.next = moved(copies, step.next);
        step.target = moved(is_real_call(&step) ? places : copies, step.target);
        if (is_real_return(&step)) {
            step.is_inlined = true;
            step.target = steps[call].next;
            step.frames = steps[call].frames;
        }
        step.is_copy = step.is_called = true;
        steps[copies[*member]] = step;
    }
    steps[call].is_inlined = true;
    steps[call].target = copies[routine->first];
}

// Keeps only what the start still leads to.
static void rebuild(Plan *plan, int *growth_left) {
    Routine kept = sorted_steps(plan, plan->first, true);
    Routine *routines = plan_allocate(plan, plan->steps.count, sizeof *routines);
    int *places = plan_allocate(plan, plan->steps.count, sizeof *places), count = 0;
    LIST_EACH (int, index, kept.members) {
        const Step *step = step_at(plan, *index);
        places[*index] = count++;
        if (!is_real_call(step) || leads_outside(plan, step) || *growth_left <= 0)
            continue;
        Routine *routine = &routines[*index];
        *routine = sorted_steps(plan, step->target, false);
        if (!is_worth_copying(routine))
            routine->members.count = 0;
        count += routine->members.count;
        *growth_left -= routine->members.count;
    }
    Step *steps = allocate(count, sizeof *steps);
    LIST_EACH (int, index, kept.members) {
        Step *step = &steps[places[*index]];
        *step = plan->steps.items[*index];
        step->next = moved(places, step->next);
        step->target = moved(places, step->target);
        if (routines[*index].members.count)
            copy_routine(&routines[*index], places, steps, places[*index]);
        LIST_FREE(routines[*index].members);
    }
    plan->first = places[plan->first];
    free(plan->steps.items);
    plan->steps.items = steps;
    plan->steps.count = plan->steps.capacity = count;
    LIST_FREE(kept.members);
}

void inlining_run(Plan *plan) {
    int growth_left = GROWTH_LIMIT;
    for (int round = 0; round < ROUNDS; round++)
        rebuild(plan, &growth_left);
    rebuild(plan, &(int){0});
}
