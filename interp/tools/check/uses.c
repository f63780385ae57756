#include "tools/check/uses.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "runtime/builtins.h"
#include "tools/intake/words.h"

enum { SHORTEST_WORDLIKE = 3, SHORTEST_DISTINCT = 5 };

// A key with lookalikes made one, and without the character at an index.
static void deletion_of(const char *key, int left_out, char *deletion) {
    for (int i = 0; key[i]; i++)
        if (i != left_out)
            *deletion++ = as_digit(key[i]);
    *deletion = '\0';
}

// Two names that one typo parts have a deletion in common, so no pair need be compared in vain.
// Names that share a deletion are chained, the latest first.
static void index_deletions(Uses *uses) {
    for (int index = 0; index < uses->list.count; index++) {
        const Use *use = &uses->list.items[index];
        for (int left_out = -1; left_out < (int)strlen(use->key); left_out++) {
            char deletion[sizeof use->key];
            deletion_of(use->key, left_out, deletion);
            LIST_PUSH(uses->entries, (IndexEntry){index, names_find(&uses->by_deletion, deletion)});
            names_set(&uses->by_deletion, deletion, uses->entries.count - 1);
        }
    }
}

int uses_stem_length(const char *key) {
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

// Short names are all alike, and X1 is no typo for X2, so those need a closer likeness. One that
// is only set has the least against it, since listings abound in those.
static int likeness_cost(const Checker *checker, const Use *use, const Use *other) {
    const char *typed = use->key, *meant = other->key;
    int stem = uses_stem_length(typed), other_stem = uses_stem_length(meant);
    bool is_only_set = !use->reads && use->sets;
    // In IBasic the other name may merely be declared.
    bool both_are_set = is_only_set && other->sets && dialect_of(checker)->typed_by_name;
    // What the main program sets is seen in every sub.
    bool is_in_sight =
        other->sub == use->sub || other->sub == IN_MAIN || (is_only_set && use->sub == IN_MAIN);
    if (!strcmp(typed, meant) || !is_in_sight || !(is_only_set ? other->reads : other->sets))
        return COST_TOO_HIGH;
    if (stem == other_stem && !strncmp(typed, meant, stem))
        return !both_are_set && !strchr(typed, '(') == !strchr(meant, '(') ? COST_TYPO
                                                                           : COST_TOO_HIGH;
    int cost = typo_cost(typed, meant, COST_ANY_LETTER), same = 0;
    if (strcmp(typed + stem, meant + other_stem) || cost == COST_TOO_HIGH)
        return COST_TOO_HIGH;
    if (stem > 1 && look_alike(use->spelling, other->spelling))
        return COST_LOOKALIKE;
    while (typed[same] == meant[same])
        same++;
    bool is_numbered = strcmp(typed + strcspn(typed, DIGITS), meant + strcspn(meant, DIGITS)) &&
                       (isdigit((unsigned char)typed[same]) || isdigit((unsigned char)meant[same]));
    bool is_swap = stem == other_stem && typed[same] == meant[same + 1] && cost == COST_TYPO;
    int letters = count_letters(stem > other_stem ? typed : meant);
    // Old listings set whole families of names, such as LMARGIN and RMARGIN, and read only some.
    bool is_sibling = !same && cost > COST_TYPO;
    if (both_are_set)
        return letters + (cost <= COST_TYPO) > SHORTEST_WORDLIKE && !is_numbered && !is_sibling &&
                       (other->reads > 1 || letters >= SHORTEST_DISTINCT)
                   ? cost
                   : COST_TOO_HIGH;
    return (is_swap && !is_only_set) || (letters >= SHORTEST_WORDLIKE && !is_numbered)
               ? cost
               : COST_TOO_HIGH;
}

const Use *uses_nearest(const Checker *checker, const Use *use, int *cost) {
    enum { MOST_ENTRIES = 30 };
    const Uses *uses = &checker->uses;
    const Use *best = NULL;
    *cost = COST_TOO_HIGH;
    for (int left_out = -1; left_out < (int)strlen(use->key); left_out++) {
        char deletion[sizeof use->key];
        deletion_of(use->key, left_out, deletion);
        int at = names_find(&uses->by_deletion, deletion);
        for (int seen = 0; at != NOT_FOUND && seen < MOST_ENTRIES; seen++) {
            const Use *other = &uses->list.items[uses->entries.items[at].use];
            at = uses->entries.items[at].next;
            int own = likeness_cost(checker, use, other);
            if (own < *cost || (best && own == *cost && other->reads > best->reads)) {
                best = other;
                *cost = own;
            }
        }
    }
    return best;
}

typedef enum { READS, SETS, SETS_AND_READS, DECLARES } Role;

// Whose a name is. One that is only known by its text is looked for in its sub, and then outside.
typedef enum { SCOPE_UNKNOWN, SCOPE_MAIN, SCOPE_SUB } Scope;

// QBasic's parser gives each name its scope and type, so the tree does not spell it as the text
// does.
static bool has_bound_names(const Checker *checker) {
    return dialect_of(checker)->typed_by_name && dialect_of(checker)->has_subs;
}

// A and A! are one variable, and after DEFINT A so are A and A%. After DIM A AS, any sigil may be.
static Use blank_use(const Checker *checker, const char *name, int length, bool is_array) {
    Use use = {.sub = IN_MAIN};
    length = snprintf(use.spelling, sizeof use.spelling, "%.*s", MIN(length, LONGEST_WORD), name);
    for (int i = 0; i < length; i++)
        use.key[i] = (char)toupper((unsigned char)name[i]);
    if (!dialect_of(checker)->typed_by_name || !isupper((unsigned char)*use.key))
        return use;
    if (has_bound_names(checker)) {
        use.key[strcspn(use.key, "$%&!#.")] = '\0';
        return use;
    }
    bool is_function = !strncmp(use.key, "FN", 2) && isupper((unsigned char)use.key[2]);
    Type type = type_of_sigil(use.key[length - 1]);
    if (type == TYPE_SINGLE ||
        (type && checker->uses.types[use.key[is_function ? 2 : 0] - 'A'] & 1U << type))
        length--;
    use.key[length] = is_array ? '(' : '\0';
    return use;
}

typedef struct {
    char text[sizeof((Use *)0)->key + 12];
} ScopedKey;

static ScopedKey scoped_key(const Use *use) {
    ScopedKey key;
    snprintf(key.text, sizeof key.text, "%d %s", use->sub, use->key);
    return key;
}

// In a sub, a name is the main program's if that sets it and the sub does not declare its own.
// Sets the use's scope, and returns its index or NOT_FOUND.
static int resolve(const Checker *checker, Use *use, Position where, Scope scope) {
    const Uses *uses = &checker->uses;
    int shared = names_find(&uses->by_key, scoped_key(use).text);
    if (!dialect_of(checker)->has_subs || scope == SCOPE_MAIN)
        return shared;
    use->sub = checker_statement(checker, where)->sub;
    int own = names_find(&uses->by_key, scoped_key(use).text);
    bool is_shared = own == NOT_FOUND && scope != SCOPE_SUB && shared != NOT_FOUND &&
                     uses->list.items[shared].sets;
    return is_shared ? shared : own;
}

Use uses_of_word(const Checker *checker, Position where, int length) {
    const char *word = text_at(checker, where), *after = word + length;
    after += strspn(after, " ");
    Use use = blank_use(checker, word, length, *after == '(' || *after == '[');
    int index = resolve(checker, &use, where, SCOPE_UNKNOWN);
    return index == NOT_FOUND ? use : checker->uses.list.items[index];
}

// The tree repeats a record's place for each of its fields.
static void count_use(int *count, Position *first, Position where) {
    if (!*count)
        *first = where;
    *count += !*count || compare_positions(*first, where);
}

static void note(Checker *checker, const char *name, int length, bool is_array, Position where,
                 Scope scope, Role role) {
    Uses *uses = &checker->uses;
    const char *written = text_at(checker, where);
    Use fresh =
        blank_use(checker, strncasecmp(written, name, length) ? name : written, length, is_array);
    int index = resolve(checker, &fresh, where, scope);
    if (index == NOT_FOUND) {
        names_set(&uses->by_key, scoped_key(&fresh).text, index = uses->list.count);
        LIST_PUSH(uses->list, fresh);
    }
    Use *use = &uses->list.items[index];
    if (role != READS)
        count_use(&use->sets, &use->first_set, where);
    if (role == READS || role == SETS_AND_READS)
        count_use(&use->reads, &use->first_read, where);
}

static void note_node(Checker *checker, const Node *node, Role role) {
    const char *name = node->name;
    Position where = node->where;
    bool is_array = node->kind == NODE_ELEMENT || node->kind == NODE_ERASE;
    if (has_bound_names(checker)) {
        const char *text = text_at(checker, where);
        int length = first_word_length(text);
        if (!strpbrk(name, "abcdefghijklmnopqrstuvwxyz")) // as only the parser's own names have
            note(checker, text, length + !!type_of_sigil(text[length]), false, where,
                 strpbrk(name, ":/") ? SCOPE_SUB : SCOPE_MAIN, role);
        return;
    }
    if (node->kind == NODE_FN || node->kind == NODE_DEF_FN) {
        name = arena_format(&checker->texts, "FN%s", name);
        is_array = node_child_count(node) > (node->kind == NODE_DEF_FN);
        where.column -= node->kind == NODE_DEF_FN ? (int)strlen("FN") : 0;
    }
    note(checker, name, (int)strlen(name), is_array, where,
         role == DECLARES ? SCOPE_SUB : SCOPE_UNKNOWN, role);
}

// See Builtin.signature.
static char parameter_letter(const Checker *checker, const Node *call, int index) {
    const Builtin *row = builtin_find(checker->runtime, call->keyword, dialect_of(checker));
    return row && index < ARGUMENT_LIMIT ? signature_of(row).letters[index] : '\0';
}

// What a node does with a variable among its children. FRE(X) needs no value, and so counts as
// setting one. An IBasic array exists only by its declaration.
static Role role_of(const Checker *checker, const Node *node, const Node *child, int index) {
    switch (node->kind) {
    case NODE_ASSIGN:
        return index || (!dialect_of(checker)->typed_by_name && child->child) ? READS : SETS;
    case NODE_FOR: return index ? READS : SETS;
    case NODE_BOUNDS:
    case NODE_DIM:
    case NODE_DECLARE: return index ? READS : DECLARES;
    case NODE_CONSTANT: return index ? READS : has_bound_names(checker) ? SETS_AND_READS : DECLARES;
    case NODE_SWAP: return SETS_AND_READS;
    case NODE_COMMON: return SETS;
    case NODE_DEF_FN: return index ? SETS : READS;
    case NODE_CALL: {
        char letter = has_bound_names(checker) && node->name && !node->keyword
                          ? 'v'
                          : parameter_letter(checker, node, index);
        return letter != 'v' && letter != 'a' && letter != 'p' ? READS
               : KEYWORD_IS_ONE_OF(node->keyword, HIDDEN_INPUT_LINE, HIDDEN_INPUT_FILE_LINE)
                   ? SETS
                   : SETS_AND_READS;
    }
    default: return READS;
    }
}

static void note_tree(Checker *checker, const Node *node, Role role) {
    bool calls_sub = node->kind == NODE_CALL && node->name && dialect_of(checker)->has_subs &&
                     !builtin_find(checker->runtime, node->keyword, dialect_of(checker));
    if (node_is_place(node) || node->kind == NODE_FN || node->kind == NODE_ERASE || calls_sub)
        note_node(checker, node, role);
    if (node->kind == NODE_DEF_FN)
        note_node(checker, node, SETS);
    if (node->kind == NODE_TYPE_OF || node->kind == NODE_NEXT ||
        (node->kind == NODE_BOUNDS && !node->keyword))
        return;
    int index = 0;
    EACH_CHILD (child, node) {
        note_tree(checker, child,
                  node_is_place(child) ? role_of(checker, node, child, index) : READS);
        index++;
    }
}

// The tree does not say where subs, their parameters, labels and types are named. It is no slip if
// QBasic's are not used: its programs carry whole libraries of procedures.
static void note_definitions(Checker *checker, int line) {
    const char *text = line_text(checker, line), *before = "";
    bool in_parameters = false, is_bound = has_bound_names(checker);
    if (is_bound && STARTS_WITH(skip_blanks(text), KEYWORD_DECLARE))
        return;
    checker_lex(checker, line);
    LIST_EACH (Token, token, checker->tokens) {
        const char *word = text + token->start;
        Position where = {line, token->start};
        bool names_sub = STARTS_WITH(before, KEYWORD_SUB) ||
                         (is_bound && STARTS_WITH(before, KEYWORD_FUNCTION, KEYWORD_DEF));
        bool is_name = token->kind == TOKEN_NAME, names_type = STARTS_WITH(before, KEYWORD_TYPE);
        if (is_name && (names_sub || names_type || STARTS_WITH(before, KEYWORD_DECLARE)))
            note(checker, word, token->length, false, where, SCOPE_MAIN,
                 is_bound || names_type ? SETS_AND_READS : SETS);
        else if (is_name && is_bound && !*before && token[1].symbol == ':')
            note(checker, word, token->length, false, where, SCOPE_SUB, SETS_AND_READS);
        else if (is_name &&
                 (STARTS_WITH(before, KEYWORD_LABEL) || (in_parameters && strchr("(,", *before))))
            note(checker, word, token->length, false, where, SCOPE_SUB, DECLARES);
        else if (is_name && !is_bound && STARTS_WITH(before, KEYWORD_GOTO))
            note(checker, word, token->length, false, where, SCOPE_UNKNOWN, READS);
        in_parameters = (in_parameters || names_sub) && (token->symbol != ')' || *before == '(');
        before = word;
    }
}

// As an array too, since GET and PUT name one without a subscript.
static void trust_name(Checker *checker, Position where, int length) {
    for (int is_array = 0; is_array <= 1; is_array++)
        note(checker, text_at(checker, where), length, is_array, where, SCOPE_UNKNOWN,
             SETS_AND_READS);
}

void uses_trust_faulty(Checker *checker) {
    for (int i = 0, lexed = -1, at = 0; i < checker->faults.count; i++) {
        const CodeFault *fault = &checker->faults.items[i];
        if (fault->where.line < 0 ||
            (fault->error != ERROR_SYNTAX && fault->error != ERROR_MISSING_OPERAND &&
             fault->error != ERROR_ILLEGAL_CALL))
            continue;
        if (lexed != fault->where.line) {
            checker_lex(checker, lexed = fault->where.line);
            at = 0;
        }
        int statement = statement_at(&checker->program, fault->where);
        int start = checker->program.statements.items[statement].where.column;
        for (int end = statement_end(&checker->program, statement);
             at < checker->tokens.count && checker->tokens.items[at].start < end; at++) {
            const Token *token = &checker->tokens.items[at];
            Position where = {lexed, token->start};
            if (token->kind == TOKEN_NAME && token->start >= start)
                trust_name(checker, where, token->length);
        }
    }
}

static void note_types(Node *node, void *context) {
    Uses *uses = context;
    for (int letter = 0; node->kind == NODE_DEF_TYPE && letter < COUNT_OF(uses->types); letter++)
        if (node->whole >> letter & 1)
            uses->types[letter] |= 1U << node->type;
}

void uses_find(Checker *checker) {
    LIST_EACH (Statement, statement, checker->program.statements)
        node_walk(statement->actions, note_types, &checker->uses);
    for (int line = 0; dialect_of(checker)->has_subs && line < checker->listing.lines.count; line++)
        note_definitions(checker, line);
    for (int in_subs = 0; in_subs <= 1; in_subs++)
        LIST_EACH (Statement, statement, checker->program.statements)
            for (const Node *action = statement->actions;
                 action && (statement->sub != IN_MAIN) == in_subs; action = action->next)
                note_tree(checker, action, READS);
    index_deletions(&checker->uses);
}

void uses_free(Uses *uses) {
    LIST_FREE(uses->list);
    LIST_FREE(uses->entries);
    names_free(&uses->by_key);
    names_free(&uses->by_deletion);
    *uses = (Uses){0};
}
