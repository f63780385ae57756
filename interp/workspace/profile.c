#include "workspace/profile.h"

#include <math.h>
#include <string.h>

// No delay counts further than this, and nothing that moves is wider.
enum { LONGEST_COUNT = 50000, WIDEST_SPRITE = 12 };
enum { ESCAPE = 27, KEYBOARD_PORT = 0x60 };

// The weights. They make 370 of a NEXT, 740 of A=K+1 and 1,900 of A=K/2*3+4-5.

static int cost_of_call(Keyword keyword) {
    switch (keyword) {
    case KEYWORD_SIN:
    case KEYWORD_COS:
    case KEYWORD_TAN:
    case KEYWORD_ATN:
    case KEYWORD_LOG:
    case KEYWORD_EXP: return 5500;
    case KEYWORD_SQR:
    case KEYWORD_LINE:
    case HIDDEN_GRAPHICS_PUT: return 2500;
    case KEYWORD_CLS:
    case KEYWORD_CIRCLE:
    case KEYWORD_PAINT:
    case KEYWORD_DRAW: return 12000;
    case KEYWORD_RND:
    case KEYWORD_LOCATE: return 800;
    default: return 300;
    }
}

static int cost_of(const Node *node) {
    int cost = 0;
    switch (node->kind) {
    case NODE_NEXT: return 370;
    case NODE_NUMBER:
    case NODE_STRING: cost = 60; break;
    case NODE_VARIABLE: cost = 170; break;
    case NODE_ELEMENT:
    case NODE_FN: cost = 450; break;
    case NODE_CALL: cost = cost_of_call(node->keyword); break;
    case NODE_OPERATOR:
        cost = node->operation == OPERATOR_POWER      ? 9000
               : node->operation == OPERATOR_DIVIDE   ? 460
               : node->operation == OPERATOR_MULTIPLY ? 330
                                                      : 190;
        break;
    case NODE_DEF_FN: return 150;
    case NODE_ON: return 400 + cost_of(node->child);
    default: cost = 150;
    }
    EACH_CHILD (child, node)
        cost += cost_of(child);
    return cost;
}

// The roles of a statement by itself.

typedef bool Test(const Node *node, const void *context);

static bool holds(const Node *node, Test *test, const void *context) {
    EACH_CHILD (child, node)
        if (holds(child, test, context))
            return true;
    return test(node, context);
}

static bool is_call(const Node *node, const void *keyword_list) {
    return node->kind == NODE_CALL && keyword_is_in(node->keyword, keyword_list);
}

#define CALLS(node, ...) holds(node, is_call, KEYWORD_LIST_OF(__VA_ARGS__))

static double constant_of(const Node *node) {
    return !node || node->kind != NODE_NUMBER                       ? NAN
           : node->type == TYPE_SINGLE || node->type == TYPE_DOUBLE ? node->real
                                                                    : (double)node->whole;
}

static bool is_named(const Node *node, const void *name) {
    return name && node->kind == NODE_VARIABLE && !strcmp(node->name, name);
}

static bool is_poll(const Node *node, const void *unused) {
    (void)unused;
    return is_call(node, KEYWORD_LIST_OF(KEYWORD_INKEY, KEYWORD_STICK, KEYWORD_STRIG)) ||
           (is_call(node, KEYWORD_LIST_OF(KEYWORD_INP)) &&
            constant_of(node->child) == KEYBOARD_PORT);
}

static bool is_fault(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_FAULT;
}

static bool is_work(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_ELEMENT || node->kind == NODE_FN ||
           fabs(constant_of(node)) > LONGEST_COUNT ||
           (node->kind == NODE_OPERATOR && node->operation <= OPERATOR_POWER) ||
           (node->kind == NODE_CALL && node->child && !is_poll(node, NULL) &&
            !KEYWORD_IS_ONE_OF(node->keyword, KEYWORD_CHR, KEYWORD_LEN, KEYWORD_RND));
}

static bool is_count(const Node *action) {
    const Node *place = action->child, *sum = place->next;
    return place->kind == NODE_VARIABLE && sum && sum->kind == NODE_OPERATOR &&
           sum->operation <= OPERATOR_SUBTRACT && is_named(sum->child, place->name) &&
           constant_of(sum->child->next) == 1;
}

// A variable against a bound that is one small sum: IF I > 300 - LEVEL
static bool tests_bound(const Node *action) {
    const Node *test = action->child;
    if (action->kind != NODE_JUMP_UNLESS || test->kind != NODE_OPERATOR ||
        test->operation < OPERATOR_LESS || test->operation > OPERATOR_NOT_GREATER)
        return false;
    const Node *bound = test->child->next;
    bool is_plain = test->child->kind == NODE_VARIABLE && bound->kind == NODE_OPERATOR;
    EACH_CHILD (operand, bound)
        is_plain &= !holds(operand, is_work, NULL);
    return is_plain;
}

static bool is_blank(const Node *node) {
    if (node && node->kind == NODE_STRING)
        return *node->name && !node->name[strspn(node->name, " ")] &&
               strlen(node->name) <= WIDEST_SPRITE;
    return node && CALLS(node, KEYWORD_CHR) && constant_of(node->child) == ' ';
}

static unsigned roles_of_command(const Node *call, unsigned looks) {
    switch (call->keyword) {
    case HIDDEN_INPUT_ASK:
    case HIDDEN_INPUT_LINE: return ROLE_BLOCKS;
    case HIDDEN_PRINT_SCREEN:
    case HIDDEN_PRINT_NEWLINE:
    case HIDDEN_DEF_SEG:
    case KEYWORD_LOCATE:
    case KEYWORD_COLOR: return ROLE_IDLE;
    case HIDDEN_PRINT: // a clock on the screen is part of many a wait
        return looks & ROLE_TIMES ? ROLE_IDLE : ROLE_SHOWS | is_blank(call->child) * ROLE_ERASES;
    case KEYWORD_PRESET:
    case HIDDEN_GRAPHICS_PUT: return ROLE_SHOWS | ROLE_ERASES;
    case HIDDEN_READ:
    case HIDDEN_SWAP:
    case HIDDEN_MID_ASSIGN:
    case KEYWORD_RESTORE:
    case KEYWORD_RANDOMIZE: return 0;
    default: return ROLE_SHOWS;
    }
}

static unsigned roles_of(const Node *action) {
    unsigned looks = holds(action, is_poll, NULL) * ROLE_POLLS |
                     CALLS(action, KEYWORD_TIMER, KEYWORD_TIME, KEYWORD_DATE) * ROLE_TIMES |
                     CALLS(action, KEYWORD_STICK, KEYWORD_STRIG) * ROLE_STEERS;
    if (CALLS(action, KEYWORD_INPUT_TEXT) || holds(action, is_fault, NULL))
        return ROLE_BLOCKS;
    bool works = !looks && holds(action, is_work, NULL) && !tests_bound(action);
    switch (action->kind) {
    case NODE_CALL:
        for (const Node *argument = action->child; argument; argument = argument->next)
            looks |= holds(argument, is_work, NULL) * ROLE_WORKS;
        return looks | roles_of_command(action, looks);
    case NODE_NEXT: return ROLE_IDLE | ROLE_COUNTS;
    case NODE_FOR:
        return constant_of(action->child ? action->child->next->next : NULL) > LONGEST_COUNT
                   ? 0
                   : ROLE_COUNTS | !works * ROLE_IDLE;
    case NODE_ASSIGN:
        if (is_count(action))
            return ROLE_IDLE | ROLE_COUNTS;
        return looks | (looks || (!works && CALLS(action, KEYWORD_RND))) * ROLE_IDLE;
    case NODE_JUMP:
    case NODE_JUMP_UNLESS:
    case NODE_GOTO:
    case NODE_GOSUB:
    case NODE_RETURN: return looks | !works * ROLE_IDLE;
    default: return looks;
    }
}

// The roles that depend on other statements.

typedef struct {
    const Statement *statements;
    Profile *profiles;
    int count;
    IntList return_places; // behind each GOSUB
} Survey;

static const Node *action_at(const Survey *survey, int index, NodeKind kind) {
    const Node *action =
        index >= 0 && index < survey->count ? survey->statements[index].actions : NULL;
    return action && action->kind == kind && !holds(action, is_fault, NULL) ? action : NULL;
}

static bool is_idle(const Survey *survey, int index) {
    return (survey->profiles[index].roles & (ROLE_IDLE | ROLE_POLLS | ROLE_TIMES)) == ROLE_IDLE;
}

static bool is_zero_or_one(const Node *node) {
    return constant_of(node) == 0 || constant_of(node) == 1;
}

// An assignment that only gives a loop something to do, such as X=1, X=X+0 or X=I+1.
static bool is_dummy(const Node *action, const char *counter) {
    if (action->kind != NODE_ASSIGN || action->child->kind != NODE_VARIABLE || !action->child->next)
        return false;
    const Node *value = action->child->next;
    if (value->kind == NODE_OPERATOR && value->operation <= OPERATOR_SUBTRACT) {
        const Node *left = value->child, *right = left->next;
        value = is_zero_or_one(left) ? right : is_zero_or_one(right) ? left : NULL;
    }
    return value && (value->kind == NODE_NUMBER || is_named(value, counter) ||
                     is_named(value, action->child->name));
}

// The last statement of a delay loop that starts here, or NO_TARGET. It is a FOR with nothing but
// dummies and others like it inside, or a count and a test that go round with GOTO or WEND.
static int end_of_delay(const Survey *survey, int first) {
    int depth = 0;
    const char *counter = NULL;
    for (int at = first; at < survey->count && (depth || at == first); at++) {
        for (const Node *action = survey->statements[at].actions; action; action = action->next)
            if (action->kind == NODE_FOR && survey->profiles[at].roles & ROLE_COUNTS) {
                counter = action->child->name;
                depth++;
            } else if (!depth || survey->profiles[at].roles & ROLE_BLOCKS ||
                       !(action->kind == NODE_NEXT || is_dummy(action, counter))) {
                depth = INT32_MIN;
            } else if (action->kind == NODE_NEXT && !--depth) {
                return at;
            }
        if (depth < 0)
            break;
    }
    const Node *jump = action_at(survey, first + 2, NODE_GOTO),
               *wend = action_at(survey, first + 2, NODE_JUMP);
    int count = jump ? first : first + 1, test = jump ? first + 1 : first;
    bool goes_round = jump ? jump->child->target == first : wend && wend->target == first;
    return goes_round && action_at(survey, count, NODE_ASSIGN) &&
                   survey->profiles[count].roles & ROLE_COUNTS &&
                   action_at(survey, test, NODE_JUMP_UNLESS) && is_idle(survey, test)
               ? first + 2
               : NO_TARGET;
}

typedef enum { NO = -1, MAYBE, YES } Truth;
enum { MET = 1, MET_IN_CALL = 2 }; // a RETURN in a call leads to a place that the walk has already

typedef struct {
    const Survey *survey;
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
    bool is_empty = other->kind == NODE_STRING ? !*other->name : constant_of(other) == 0;
    bool is_escape = constant_of(other->kind == NODE_CALL ? other->child : other) == ESCAPE;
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
    if (index < 0 || index >= walk->survey->count || index == walk->poll || walk->met[index] & mark)
        return;
    walk->met[index] |= mark;
    if (!(walk->survey->profiles[index].roles & ROLE_BLOCKS))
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
            LIST_EACH (int, place, walk->survey->return_places)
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
static Walk walk_from(const Survey *survey, int poll, int start, Truth has_key,
                      unsigned char *met) {
    Walk walk = {survey, poll, has_key, .met = met};
    LIST_PUSH(walk.todo, start * 2);
    for (int done = 0; done < walk.todo.count; done++) {
        int index = walk.todo.items[done] / 2;
        bool in_call = walk.todo.items[done] % 2, goes_on = true;
        for (const Node *action = survey->statements[index].actions; action && goes_on;
             action = action->next)
            goes_on = follow(&walk, action, in_call);
        if (goes_on)
            reach(&walk, index + 1, in_call);
    }
    LIST_FREE(walk.todo);
    return walk;
}

// Whether nothing at all happens until a key comes.
static bool only_waits(const Survey *survey, int poll) {
    unsigned char *met = allocate(survey->count, 1);
    bool waits = walk_from(survey, poll, poll, NO, met).came_back;
    for (int i = 0; i < survey->count; i++)
        waits &= !met[i] ||
                 (survey->profiles[i].roles & (ROLE_IDLE | ROLE_COUNTS | ROLE_TIMES)) == ROLE_IDLE;
    free(met);
    return waits;
}

// What keys can do at a poll. Setting one flag is not steering, since that may be a way to stop.
static unsigned roles_of_keys(const Survey *survey, int poll) {
    size_t size = (size_t)survey->count;
    unsigned char *without = allocate(3, size), *with = without + size, *onward = with + size;
    walk_from(survey, poll, poll, NO, without);
    Walk keyed = walk_from(survey, poll, poll, YES, with);
    const Node *flag = NULL;
    unsigned roles = memcmp(with, without, size) ? 0 : ROLE_ONLY_ESCAPES;
    for (int i = 0; i < survey->count && roles != ROLE_STEERS; i++) {
        const Node *change = action_at(survey, i, NODE_ASSIGN);
        if (!change || !with[i] || is_key(change->child, &keyed))
            continue;
        const Node *place = change->child, *value = place->next;
        // A walk that does not come back leaves marks, which save trying those places again.
        if ((without[i] && !holds(value, is_key, &keyed)) ||
            !walk_from(survey, poll, i, MAYBE, onward).came_back)
            continue;
        memset(onward, 0, size);
        bool is_like_flag =
            flag && is_named(flag, place->name) && constant_of(flag->next) == constant_of(value);
        if (holds(value, is_named, place->name) || (flag && !is_like_flag))
            roles = ROLE_STEERS;
        flag = place;
    }
    free(without);
    return roles;
}

static bool moves_cursor_about(const Survey *survey, int index) {
    const Node *call = action_at(survey, index, NODE_CALL);
    return call && call->keyword == KEYWORD_LOCATE &&
           cost_of(call) > cost_of_call(KEYWORD_LOCATE) + 170;
}

// Blanks that always go to one place only clear a message.
static bool erases_in_place(const Survey *survey, int index) {
    return survey->statements[index].actions->keyword == HIDDEN_PRINT_SCREEN &&
           !moves_cursor_about(survey, index - 1) && !moves_cursor_about(survey, index - 2);
}

// Where keys can steer, whatever moves is taken for part of the game, even far from a poll.
static void find_triggers(Survey *survey) {
    bool is_steered = false;
    for (int i = 0; i < survey->count; i++) {
        Profile *profile = &survey->profiles[i];
        const Node *action = survey->statements[i].actions;
        if (action && (action->kind == NODE_GOSUB || action->kind == NODE_ON))
            LIST_PUSH(survey->return_places, i + 1);
        is_steered |= action && CALLS(action, HIDDEN_EVENT_HANDLER);
        if (profile->roles & ROLE_ERASES && erases_in_place(survey, i))
            profile->roles &= ~ROLE_ERASES;
        const Node *next = action_at(survey, i, NODE_NEXT);
        if (next && next->target >= 0 && !(survey->profiles[next->target].roles & ROLE_COUNTS))
            profile->roles = ROLE_WORKS;
    }
    for (int i = 0; i < survey->count; i++)
        if ((survey->profiles[i].roles & (ROLE_POLLS | ROLE_BLOCKS)) == ROLE_POLLS &&
            only_waits(survey, i))
            survey->profiles[i].roles |= ROLE_BLOCKS;
    for (int i = 0; i < survey->count; i++) {
        unsigned *roles = &survey->profiles[i].roles;
        if ((*roles & (ROLE_POLLS | ROLE_BLOCKS)) == ROLE_POLLS)
            *roles |= roles_of_keys(survey, i);
        is_steered |= *roles & ROLE_STEERS;
    }
    for (int i = 0; i < survey->count; i++) {
        unsigned *roles = &survey->profiles[i].roles;
        int end = *roles & ROLE_DELAYS ? NO_TARGET : end_of_delay(survey, i);
        for (int at = i; at <= end; at++)
            survey->profiles[at].roles |= ROLE_DELAYS;
        if (is_steered && *roles & ROLE_ERASES)
            *roles |= ROLE_STEERS;
        if (end != NO_TARGET || *roles & ROLE_STEERS ||
            (*roles & (ROLE_POLLS | ROLE_BLOCKS)) == ROLE_POLLS ||
            (*roles & ROLE_TIMES && action_at(survey, i, NODE_JUMP_UNLESS)))
            *roles |= ROLE_TRIGGER;
    }
    LIST_FREE(survey->return_places);
}

void profile_program(Profiles *profiles, const Program *program) {
    bool is_new = !profiles->count;
    for (int i = profiles->count; i < program->statements.count; i++) {
        Profile profile = {0};
        unsigned idle = ROLE_IDLE;
        for (const Node *action = program->statements.items[i].actions; action;
             action = action->next) {
            unsigned roles = roles_of(action);
            profile.cost += cost_of(action);
            profile.roles |= roles & ~ROLE_IDLE;
            idle &= roles;
        }
        profile.roles |= idle | !(idle || profile.roles & ROLE_SHOWS) * ROLE_WORKS;
        LIST_PUSH(*profiles, profile);
    }
    if (is_new)
        find_triggers(
            &(Survey){program->statements.items, profiles->items, .count = profiles->count});
}
