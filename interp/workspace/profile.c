#include "workspace/profile.h"

#include "workspace/cost.h"
#include "workspace/patterns.h"
#include "workspace/steering.h"

// No delay counts further than this, and nothing that moves is wider.
enum { LONGEST_COUNT = 50000, WIDEST_SPRITE = 12 };

// The roles of a statement by itself.

// Whether it works something out, as neither a wait nor a delay would.
static bool is_work(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_ELEMENT || node->kind == NODE_FN ||
           fabs(node_number(node)) > LONGEST_COUNT ||
           (node->kind == NODE_OPERATOR && node->operation <= OPERATOR_POWER) ||
           (node->kind == NODE_CALL && node->child && !is_poll(node, NULL) &&
            !KEYWORD_IS_ONE_OF(node->keyword, KEYWORD_CHR, KEYWORD_LEN, KEYWORD_RND));
}

// N=N+1 or N=N-1
static bool is_count(const Node *action) {
    const Node *place = action->child, *sum = place->next;
    return place->kind == NODE_VARIABLE && sum && sum->kind == NODE_OPERATOR &&
           sum->operation <= OPERATOR_SUBTRACT && is_named(sum->child, place->name) &&
           node_number(sum->child->next) == 1;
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
    return node && CALLS(node, KEYWORD_CHR) && node_number(node->child) == ' ';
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
        return node_number(action->child ? action->child->next->next : NULL) > LONGEST_COUNT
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

static bool is_zero_or_one(const Node *node) {
    return node_number(node) == 0 || node_number(node) == 1;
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

// These two return the last statement of a delay loop that starts here, or NO_TARGET.
// A FOR with nothing inside but dummies and others like it.
static int end_of_empty_for(const Program *program, const Profile *profiles, int first) {
    const char *counter = NULL;
    for (int at = first, depth = 0; at < program->statements.count && (depth || at == first); at++)
        for (const Node *action = program->statements.items[at].actions; action;
             action = action->next)
            if (action->kind == NODE_FOR && profiles[at].roles & ROLE_COUNTS) {
                counter = action->child->name;
                depth++;
            } else if (!depth || profiles[at].roles & ROLE_BLOCKS ||
                       !(action->kind == NODE_NEXT || is_dummy(action, counter))) {
                return NO_TARGET;
            } else if (action->kind == NODE_NEXT && !--depth) {
                return at;
            }
    return NO_TARGET;
}

// A count, a test and a GOTO, or a WHILE, a count and a WEND.
static int end_of_bare_count(const Program *program, const Profile *profiles, int first) {
    const Node *jump = action_at(program, first + 2, NODE_GOTO);
    const Node *wend = action_at(program, first + 2, NODE_JUMP);
    int count = jump ? first : first + 1, test = jump ? first + 1 : first;
    bool goes_round = jump ? jump->child->target == first : wend && wend->target == first;
    bool is_delay = goes_round && action_at(program, count, NODE_ASSIGN) &&
                    profiles[count].roles & ROLE_COUNTS &&
                    action_at(program, test, NODE_JUMP_UNLESS) &&
                    (profiles[test].roles & (ROLE_IDLE | ROLE_POLLS | ROLE_TIMES)) == ROLE_IDLE;
    return is_delay ? first + 2 : NO_TARGET;
}

static void mark_delays(const Program *program, Profile *profiles) {
    for (int i = 0; i < program->statements.count; i++) {
        if (profiles[i].roles & ROLE_DELAYS)
            continue;
        int end = end_of_empty_for(program, profiles, i);
        end = end == NO_TARGET ? end_of_bare_count(program, profiles, i) : end;
        for (int at = i; at <= end; at++)
            profiles[at].roles |= ROLE_DELAYS | (at == i ? ROLE_TRIGGER : 0);
    }
}

// A LOCATE with more than plain numbers.
static bool moves_cursor_about(const Program *program, int index) {
    const Node *call = action_at(program, index, NODE_CALL);
    if (call && call->keyword == KEYWORD_LOCATE)
        EACH_CHILD (argument, call)
            if (argument->kind != NODE_NUMBER && argument->kind != NODE_OMITTED)
                return true;
    return false;
}

// Blanks that always go to one place only clear a message. The NEXT of a long FOR is no mere count.
static void correct_by_context(const Program *program, Profile *profiles, int index) {
    if (profiles[index].roles & ROLE_ERASES &&
        program->statements.items[index].actions->keyword == HIDDEN_PRINT_SCREEN &&
        !moves_cursor_about(program, index - 1) && !moves_cursor_about(program, index - 2))
        profiles[index].roles &= ~ROLE_ERASES;
    const Node *next = action_at(program, index, NODE_NEXT);
    if (next && next->target >= 0 && !(profiles[next->target].roles & ROLE_COUNTS))
        profiles[index].roles = ROLE_WORKS;
}

// Where keys can steer, whatever moves is taken for part of the game, even far from a poll.
static void mark_triggers(const Program *program, Profile *profiles) {
    bool is_steered = false;
    for (int i = 0; i < program->statements.count; i++) {
        const Node *action = program->statements.items[i].actions;
        is_steered |=
            profiles[i].roles & ROLE_STEERS || (action && CALLS(action, HIDDEN_EVENT_HANDLER));
    }
    for (int i = 0; i < program->statements.count; i++) {
        unsigned *roles = &profiles[i].roles;
        if (is_steered && *roles & ROLE_ERASES)
            *roles |= ROLE_STEERS;
        if (*roles & ROLE_STEERS || polls_in_passing(*roles) ||
            (*roles & ROLE_TIMES && action_at(program, i, NODE_JUMP_UNLESS)))
            *roles |= ROLE_TRIGGER;
    }
}

// A statement is idle only if all its actions are.
static Profile profile_of(const Statement *statement) {
    Profile profile = {0};
    bool is_idle = true;
    for (const Node *action = statement->actions; action; action = action->next) {
        unsigned roles = roles_of(action);
        profile.cost += cost_of(action);
        profile.roles |= roles & ~ROLE_IDLE;
        is_idle &= (roles & ROLE_IDLE) != 0;
    }
    profile.roles |= is_idle ? ROLE_IDLE : profile.roles & ROLE_SHOWS ? 0 : ROLE_WORKS;
    return profile;
}

void profile_program(Profiles *profiles, const Program *program) {
    bool is_new = !profiles->count;
    for (int i = profiles->count; i < program->statements.count; i++)
        LIST_PUSH(*profiles, profile_of(&program->statements.items[i]));
    if (!is_new)
        return;
    for (int i = 0; i < profiles->count; i++)
        correct_by_context(program, profiles->items, i);
    steering_add_roles(program, profiles->items);
    mark_delays(program, profiles->items);
    mark_triggers(program, profiles->items);
}
