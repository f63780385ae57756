#include "tools/check/machines.h"

#include <string.h>
#include <strings.h>

typedef enum { SIGN_DIE, SIGN_RND_ZERO, SIGN_ADDRESS, SIGN_CLEAR, SIGN_BRACES, SIGN_COUNT } Sign;

typedef struct {
    const Node *first[SIGN_COUNT];
    const char *machine; // that has the address
    bool draws;          // some RND gives a new number
    bool sets_segment;
} Signs;

// What an expression's surroundings expect of a random number in it.
typedef enum { WANTS_ANY, WANTS_WHOLE, WANTS_FRACTION } Wish;

static const struct {
    int first, last;
    const char *machine;
} addresses[] = {
    {15360, 16383, "the TRS-80"},       {23552, 23733, "the ZX Spectrum"},
    {36864, 36879, "the VIC-20"},       {49152, 49249, "the Apple II"},
    {53248, 53294, "the Commodore 64"}, {54272, 54300, "the Commodore 64"},
    {56320, 56321, "the Commodore 64"}, {59456, 59471, "the Commodore PET"},
};

// Variables here, which other machines set themselves.
static const struct {
    const char *name, *meaning;
} built_ins[] = {
    {"TI", "a Commodore's clock"},
    {"TI$", "a Commodore's clock"},
    {"PI", "built into BBC and Sinclair BASIC"},
    {"TIME", "BBC BASIC's clock"},
};

// NAN unless it is a number, with or without a minus sign.
static double signed_number(const Node *node) {
    bool is_negated = node && node->kind == NODE_OPERATOR && node->operation == OPERATOR_NEGATE;
    return is_negated ? -node_number(node->child) : node_number(node);
}

static void note(Signs *signs, Sign sign, const Node *node) {
    signs->first[sign] = signs->first[sign] ? signs->first[sign] : node;
}

// A fraction is scaled, or is compared with something that may be another.
static Wish wish_within(const Node *node, Wish outer) {
    if (node->kind != NODE_OPERATOR)
        return node->kind == NODE_ELEMENT || node->kind == NODE_ON ||
                       NODE_IS_CALL(node, KEYWORD_INT)
                   ? WANTS_WHOLE
                   : WANTS_ANY;
    if (node->operation == OPERATOR_ADD || node->operation == OPERATOR_SUBTRACT)
        return outer;
    bool is_exact = node->operation == OPERATOR_EQUAL || node->operation == OPERATOR_UNEQUAL;
    return is_exact || (is_comparison(node->operation) && signed_number(node->child->next) > 1)
               ? WANTS_WHOLE
               : WANTS_FRACTION;
}

// Any positive argument is a dummy in GW-BASIC, so only the use of the result can tell.
static void note_rnd(Signs *signs, const Node *call, Wish wish) {
    double limit = call->child ? signed_number(call->child) : 1;
    if (isnan(limit) ? wish == WANTS_WHOLE : limit >= 2 && wish != WANTS_FRACTION)
        note(signs, SIGN_DIE, call);
    if (limit == 0)
        note(signs, SIGN_RND_ZERO, call);
    signs->draws |= isnan(limit) || limit > 0;
}

static void note_address(Signs *signs, const Node *call) {
    double address = signed_number(call->child);
    if (signs->machine || isnan(address))
        return;
    address += address < 0 ? 1 << 16 : 0;
    for (int i = 0; i < COUNT_OF(addresses); i++)
        if (address >= addresses[i].first && address <= addresses[i].last) {
            note(signs, SIGN_ADDRESS, call);
            signs->machine = addresses[i].machine;
        }
}

static bool names_commodore_key(const char *text) {
    return strstr(text, "{CLR}") || strstr(text, "{HOME}") || strstr(text, "{DOWN}") ||
           strstr(text, "{RVS");
}

static void survey(Signs *signs, const Node *node, Wish wish) {
    enum { COMMODORE_CLEAR = 147 };
    signs->sets_segment |= NODE_IS_CALL(node, HIDDEN_DEF_SEG);
    if (NODE_IS_CALL(node, KEYWORD_RND))
        note_rnd(signs, node, wish);
    else if (NODE_IS_CALL(node, KEYWORD_PEEK, KEYWORD_POKE))
        note_address(signs, node);
    else if (node->kind == NODE_STRING && names_commodore_key(node->name))
        note(signs, SIGN_BRACES, node);
    else if (NODE_IS_CALL(node, HIDDEN_PRINT_SCREEN) && NODE_IS_CALL(node->next, HIDDEN_PRINT) &&
             NODE_IS_CALL(node->next->child, KEYWORD_CHR) &&
             node_number(node->next->child->child) == COMMODORE_CLEAR)
        note(signs, SIGN_CLEAR, node->next->child);
    EACH_CHILD (child, node)
        survey(signs, child, wish_within(node, wish));
}

static void warn(Checker *checker, const Node *node, const char *message, const char *hint) {
    if (node)
        checker_hint(checker, checker_report(checker, SEVERITY_WARNING, node->where, "%s", message),
                     "%s", hint);
}

void machines_report_signs(Checker *checker) {
    Signs signs = {0};
    LIST_EACH (Statement, statement, checker->program.statements)
        for (const Node *action = statement->actions; action; action = action->next)
            survey(&signs, action, WANTS_ANY);
    warn(checker, signs.first[SIGN_DIE],
         "RND(n) seems to be used as a die, as on a TRS-80 or a BBC Micro, but here it is below 1",
         "INT(RND*n)+1 gives a whole number from 1 to n");
    warn(checker, signs.draws ? NULL : signs.first[SIGN_RND_ZERO],
         "RND(0) draws a new number on a TRS-80 or a Commodore, but here it repeats the last",
         "RND(1) draws a new one");
    warn(checker, signs.first[SIGN_CLEAR],
         "CHR$(147) clears a Commodore's screen, but here it is a letter", "CLS clears the screen");
    warn(checker, signs.first[SIGN_BRACES],
         "a word in braces stands for a Commodore's key, but here it is printed as it is",
         "CLS, LOCATE and COLOR do the work of those keys");
    if (signs.machine && !signs.sets_segment)
        checker_report(checker, SEVERITY_WARNING, signs.first[SIGN_ADDRESS]->where,
                       "this address means something on %s, but nothing here", signs.machine);
    LIST_EACH (Use, use, checker->uses.list)
        for (int i = 0; i < COUNT_OF(built_ins) && !use->sets; i++)
            if (!strcasecmp(use->spelling, built_ins[i].name) && !strchr(use->key, '('))
                checker_report(checker, SEVERITY_WARNING, use->first_read,
                               "%s is %s, but here it is a variable that is never set",
                               built_ins[i].name, built_ins[i].meaning);
}
