// Which of a listing's names could be slips for each other.
#include <ctype.h>
#include <string.h>

#include "tools/check/checker.h"
#include "tools/intake/words.h"

enum { SHORTEST_WORDLIKE = 3, SHORTEST_DISTINCT = 5 };

// A key with lookalikes made one, and without the character at an index.
static void remnant_of(const char *key, int left_out, char *remnant) {
    for (int i = 0; key[i]; i++)
        if (i != left_out)
            *remnant++ = as_digit(key[i]);
    *remnant = '\0';
}

// Two names that one slip parts have a remnant in common, so no pair need be compared in vain.
// Names that share a remnant are chained, the latest first.
void index_remnants(Uses *uses) {
    for (int index = 0; index < uses->list.count; index++) {
        const Use *use = &uses->list.items[index];
        for (int left_out = -1; left_out < (int)strlen(use->key); left_out++) {
            char remnant[sizeof use->key];
            remnant_of(use->key, left_out, remnant);
            LIST_PUSH(uses->sharers, (Sharer){index, names_find(&uses->by_remnant, remnant)});
            names_set(&uses->by_remnant, remnant, uses->sharers.count - 1);
        }
    }
}

int stem_length(const char *key) {
    return (int)strcspn(key, "$%!#(");
}

static int count_letters(const char *key) {
    int count = 0;
    for (; *key; key++)
        count += isalpha((unsigned char)*key) != 0;
    return count;
}

// A capital L is not mistaken for a 1, as in U1$ and UL$, though a small one is.
static bool look_alike(const char *typed, const char *meant) {
    for (; *typed && as_digit(*typed) == as_digit(*meant); typed++, meant++)
        if ((*typed == 'L' && *meant != 'l') != (*meant == 'L' && *typed != 'l'))
            return false;
    return !*typed && !*meant;
}

// Short names are all alike, and X1 is no slip for X2, so those need a closer likeness. One that
// is only set has the least against it, since listings abound in those.
static int likeness_cost(const Checker *checker, const Use *use, const Use *other) {
    const char *typed = use->key, *meant = other->key;
    int stem = stem_length(typed), other_stem = stem_length(meant);
    bool is_only_set = !use->reads && use->sets;
    // In IBasic the other name may merely be declared.
    bool both_are_set = is_only_set && other->sets && dialect_of(checker)->typed_by_name;
    // What the main program sets is seen in every sub.
    bool is_in_sight =
        other->sub == use->sub || other->sub == IN_MAIN || (is_only_set && use->sub == IN_MAIN);
    if (!strcmp(typed, meant) || !is_in_sight || !(is_only_set ? other->reads : other->sets))
        return COST_TOO_HIGH;
    if (stem == other_stem && !strncmp(typed, meant, stem))
        return !both_are_set && !strchr(typed, '(') == !strchr(meant, '(') ? COST_SLIP
                                                                           : COST_TOO_HIGH;
    int cost = slip_cost(typed, meant, COST_ANY_LETTER), same = 0;
    if (strcmp(typed + stem, meant + other_stem) || cost == COST_TOO_HIGH)
        return COST_TOO_HIGH;
    if (stem > 1 && look_alike(use->spelling, other->spelling))
        return COST_LOOKALIKE;
    while (typed[same] == meant[same])
        same++;
    bool is_numbered = strcmp(typed + strcspn(typed, DIGITS), meant + strcspn(meant, DIGITS)) &&
                       (isdigit((unsigned char)typed[same]) || isdigit((unsigned char)meant[same]));
    bool is_swap = stem == other_stem && typed[same] == meant[same + 1] && cost == COST_SLIP;
    int letters = count_letters(stem > other_stem ? typed : meant);
    // Old listings set whole families of names, such as LMARGIN and RMARGIN, and read only some.
    bool is_sibling = !same && cost > COST_SLIP;
    if (both_are_set)
        return letters + (cost <= COST_SLIP) > SHORTEST_WORDLIKE && !is_numbered && !is_sibling &&
                       (other->reads > 1 || letters >= SHORTEST_DISTINCT)
                   ? cost
                   : COST_TOO_HIGH;
    return (is_swap && !is_only_set) || (letters >= SHORTEST_WORDLIKE && !is_numbered)
               ? cost
               : COST_TOO_HIGH;
}

const Use *nearest_name(const Checker *checker, const Use *use, int *cost) {
    enum { MOST_SHARERS = 30 };
    const Uses *uses = &checker->uses;
    const Use *best = NULL;
    *cost = COST_TOO_HIGH;
    for (int left_out = -1; left_out < (int)strlen(use->key); left_out++) {
        char remnant[sizeof use->key];
        remnant_of(use->key, left_out, remnant);
        int at = names_find(&uses->by_remnant, remnant);
        for (int seen = 0; at != NOT_FOUND && seen < MOST_SHARERS; seen++) {
            const Use *other = &uses->list.items[uses->sharers.items[at].use];
            at = uses->sharers.items[at].next;
            int own = likeness_cost(checker, use, other);
            if (own < *cost || (best && own == *cost && other->reads > best->reads)) {
                best = other;
                *cost = own;
            }
        }
    }
    return best;
}
