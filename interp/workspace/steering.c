#include "workspace/steering.h"

#include "workspace/patterns.h"

enum { ESCAPE = 27 };

typedef struct {
    const Program *program;
    const Profile *profiles;
    int count;
    IntList return_places; // behind each GOSUB
} Flow;

typedef enum { NO = -1, MAYBE, YES } Truth;

// A walk goes on behind a GOSUB at once, so a RETURN that it meets within that call leads nowhere
// new. Any other RETURN may lead behind any GOSUB.
enum { MET = 1, MET_IN_CALL = 2 };

typedef struct {
    const Flow *flow;
    int poll;
    Truth has_key;           // MAYBE where the key no longer matters
    const char *key, *alias; // the variable that takes it, and one that is made from that
    unsigned char *met;      // for each statement
    IntList todo;            // each is twice an index, and one more inside a call
    bool came_back;
} Walk;

static bool is_key(const Node *node, const void *context) {
    const Walk *walk = context;
    return is_poll(node, NULL) || is_named(node, walk->key) || is_named(node, walk->alias);
}

// What is known of a condition, given that a key has come or has not.
static Truth truth_of(const Walk *walk, const Node *node) {
    if (walk->has_key == MAYBE || !holds(node, is_key, walk))
        return MAYBE;
    if (node->kind != NODE_OPERATOR)
        return walk->has_key == NO ? NO : MAYBE;
    const Node *left = node->child, *right = left->next;
    if (node->operation == OPERATOR_COMPLEMENT)
        return -truth_of(walk, left);
    if (node->operation == OPERATOR_AND || node->operation == OPERATOR_OR) {
        Truth first = truth_of(walk, left), second = truth_of(walk, right);
        return (first < second) == (node->operation == OPERATOR_AND) ? first : second;
    }
    if (!is_comparison(node->operation))
        return MAYBE;
    const Node *other = holds(left, is_key, walk) ? right : left;
    bool is_empty = other->kind == NODE_STRING ? !*other->name : node_number(other) == 0;
    bool is_escape = node_number(other->kind == NODE_CALL ? other->child : other) == ESCAPE;
    Truth equal = walk->has_key == NO ? (is_empty ? YES : NO) : is_empty || is_escape ? NO : MAYBE;
    return node->operation == OPERATOR_EQUAL ? equal
           : node->operation == OPERATOR_UNEQUAL ||
                   (node->operation == OPERATOR_GREATER && is_empty)
               ? -equal
               : MAYBE;
}

static void reach(Walk *walk, int index, bool in_call) {
    int mark = in_call ? MET_IN_CALL : MET;
    walk->came_back |= index == walk->poll;
    if (index < 0 || index >= walk->flow->count || index == walk->poll || walk->met[index] & mark)
        return;
    walk->met[index] |= mark;
    if (!(walk->flow->profiles[index].roles & ROLE_BLOCKS))
        LIST_PUSH(walk->todo, index * 2 + in_call);
}

// Reaches the places that an action can jump to, and says whether the run can go on behind it.
static bool follow(Walk *walk, const Node *action, bool in_call) {
    switch (action->kind) {
    case NODE_JUMP: reach(walk, action->target, in_call); return false;
    case NODE_GOTO: reach(walk, action->child->target, in_call); return false;
    case NODE_GOSUB: reach(walk, action->child->target, true); return true;
    case NODE_NEXT:
        reach(walk, action->target < 0 ? NO_TARGET : action->target + 1, in_call);
        return true;
    case NODE_JUMP_UNLESS: {
        Truth truth = truth_of(walk, action->child);
        if (truth != YES)
            reach(walk, action->target, in_call);
        return truth != NO;
    }
    case NODE_ON:
        for (const Node *choice = action->child->next; choice; choice = choice->next)
            if (walk->has_key != NO || !holds(action->child, is_key, walk))
                follow(walk, choice, in_call);
        return true;
    case NODE_RETURN:
        if (action->child)
            reach(walk, action->child->target, false);
        else if (!in_call)
            LIST_EACH (int, place, walk->flow->return_places)
                reach(walk, *place, false);
        return false;
    case NODE_ASSIGN:
        if (action->child->kind == NODE_VARIABLE && holds(action->child->next, is_key, walk) &&
            !holds(action->child->next, is_named, action->child->name))
            *(walk->key ? &walk->alias : &walk->key) = action->child->name;
        return true;
    default: return action->kind != NODE_CALL || !keyword_has(action->keyword, FAMILY_GW, IS_FINAL);
    }
}

// Marks all that can run from a statement, up to a wait for input or the poll.
static Walk walk_from(const Flow *flow, int poll, int start, Truth has_key, unsigned char *met) {
    Walk walk = {flow, poll, has_key, .met = met};
    LIST_PUSH(walk.todo, start * 2);
    for (int done = 0; done < walk.todo.count; done++) {
        int index = walk.todo.items[done] / 2;
        bool in_call = walk.todo.items[done] % 2, goes_on = true;
        for (const Node *action = flow->program->statements.items[index].actions; action && goes_on;
             action = action->next)
            goes_on = follow(&walk, action, in_call);
        if (goes_on)
            reach(&walk, index + 1, in_call);
    }
    LIST_FREE(walk.todo);
    return walk;
}

// Whether nothing at all happens until a key comes.
static bool only_waits(const Flow *flow, int poll) {
    unsigned char *met = allocate(flow->count, 1);
    bool waits = walk_from(flow, poll, poll, NO, met).came_back;
    for (int i = 0; i < flow->count; i++)
        waits &= !met[i] ||
                 (flow->profiles[i].roles & (ROLE_IDLE | ROLE_COUNTS | ROLE_TIMES)) == ROLE_IDLE;
    free(met);
    return waits;
}

// Looks for assignments that only a key brings about, and after which the poll comes again. One
// that updates its variable steers. So do two different ones; a single flag may be a way to stop.
static unsigned roles_of_keys(const Flow *flow, int poll) {
    size_t size = (size_t)flow->count;
    unsigned char *without = allocate(3, size), *with = without + size, *onward = with + size;
    walk_from(flow, poll, poll, NO, without);
    Walk keyed = walk_from(flow, poll, poll, YES, with);
    const Node *flag = NULL;
    unsigned roles = memcmp(with, without, size) ? 0 : ROLE_ONLY_ESCAPES;
    for (int i = 0; i < flow->count && roles != ROLE_STEERS; i++) {
        const Node *change = action_at(flow->program, i, NODE_ASSIGN);
        if (!change || !with[i] || is_key(change->child, &keyed))
            continue;
        const Node *place = change->child, *value = place->next;
        // A walk that does not come back leaves marks, which save trying those places again.
        if ((without[i] && !holds(value, is_key, &keyed)) ||
            !walk_from(flow, poll, i, MAYBE, onward).came_back)
            continue;
        memset(onward, 0, size);
        bool is_like_flag =
            flag && is_named(flag, place->name) && node_number(flag->next) == node_number(value);
        if (holds(value, is_named, place->name) || (flag && !is_like_flag))
            roles = ROLE_STEERS;
        flag = place;
    }
    free(without);
    return roles;
}

void steering_add_roles(const Program *program, Profile *profiles) {
    Flow flow = {program, profiles, .count = program->statements.count};
    for (int i = 0; i < flow.count; i++) {
        const Node *action = program->statements.items[i].actions;
        if (action && (action->kind == NODE_GOSUB || action->kind == NODE_ON))
            LIST_PUSH(flow.return_places, i + 1);
    }
    // Walks stop at a poll that only waits, so those are found first.
    for (int i = 0; i < flow.count; i++)
        if (polls_in_passing(profiles[i].roles) && only_waits(&flow, i))
            profiles[i].roles |= ROLE_BLOCKS;
    for (int i = 0; i < flow.count; i++)
        if (polls_in_passing(profiles[i].roles))
            profiles[i].roles |= roles_of_keys(&flow, i);
    LIST_FREE(flow.return_places);
}
