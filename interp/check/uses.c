// Which names the listing sets and reads.
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "check/checker.h"

// A and A! are one variable, and after DEFINT A so are A and A%.
static Use blank_use(const Checker *checker, const char *name, int length, bool is_array) {
    Use use = {0};
    length = length < LONGEST_WORD ? length : LONGEST_WORD;
    for (int i = 0; i < length; i++)
        use.key[i] = (char)toupper((unsigned char)name[i]);
    if (!is_gw(checker) || !isupper((unsigned char)*use.key))
        return use;
    const char *stem =
        use.key + (strncmp(use.key, "FN", 2) || !isupper((unsigned char)use.key[2]) ? 0 : 2);
    Type type = type_of_sigil(use.key[length - 1]);
    if (type == TYPE_SINGLE || (type && checker->uses.types[*stem - 'A'] & 1U << type))
        length--;
    use.key[length] = is_array ? '(' : '\0';
    return use;
}

static bool has_subscripts(const char *after_name) {
    char next = after_name[strspn(after_name, " ")];
    return next == '(' || next == '[';
}

Use use_of_word(const Checker *checker, const char *word, int length) {
    Use use = blank_use(checker, word, length, has_subscripts(word + length));
    int index = names_find(&checker->uses.by_key, use.key);
    use.spelling = "";
    return index == NOT_FOUND ? use : checker->uses.list.items[index];
}

static void note(Checker *checker, const char *name, int length, bool is_array, Position where,
                 bool sets) {
    Uses *uses = &checker->uses;
    Use fresh = blank_use(checker, name, length, is_array);
    int index = names_find(&uses->by_key, fresh.key);
    if (index == NOT_FOUND) {
        const char *written = text_at(checker, where);
        fresh.spelling =
            arena_text(&uses->texts, strncasecmp(written, name, length) ? name : written, length);
        names_set(&uses->by_key, fresh.key, index = uses->list.count);
        LIST_PUSH(uses->list, fresh);
    }
    Use *use = &uses->list.items[index];
    if (!(sets ? use->sets++ : use->reads++))
        *(sets ? &use->first_set : &use->first_read) = where;
}

static void note_node(Checker *checker, const Node *node, bool sets) {
    const char *name = node->name;
    bool is_array = node->kind == NODE_ELEMENT;
    if (node->kind == NODE_FN || node->kind == NODE_DEF_FN) {
        name = arena_format(&checker->uses.texts, "FN%s", name);
        is_array = node_child_count(node) > (node->kind == NODE_DEF_FN);
    }
    note(checker, name, (int)strlen(name), is_array, node->where, sets);
}

// See Builtin.signature.
static char parameter_letter(const Checker *checker, const Node *call, int index) {
    const Builtin *row = builtin_find(call->name, checker->listing.dialect->family);
    for (const char *letter = row ? strchr(row->signature, ':') + 1 : ""; *letter; letter++)
        if (*letter != '?' && !index--)
            return *letter;
    return '\0';
}

// Whether a node gives a value to one of its children, or like FRE(X) has no use for one.
static bool sets_child(const Checker *checker, const Node *node, int index) {
    switch (node->kind) {
    case NODE_ASSIGN:
    case NODE_FOR:
    case NODE_DIM:
    case NODE_DECLARE:
    case NODE_CONSTANT: return index == 0;
    case NODE_SWAP:
    case NODE_COMMON: return true;
    case NODE_DEF_FN: return index > 0;
    case NODE_CALL:
        return parameter_letter(checker, node, index) == 'v' ||
               parameter_letter(checker, node, index) == 'a';
    default: return false;
    }
}

static void note_tree(Checker *checker, const Node *node, bool is_set) {
    if (node->kind == NODE_VARIABLE || node->kind == NODE_ELEMENT || node->kind == NODE_FN ||
        node->kind == NODE_DEF_FN)
        note_node(checker, node, is_set || node->kind == NODE_DEF_FN);
    // FOR, SWAP and FIELD give a variable a use, though nothing else may read it.
    bool also_reads = node->kind == NODE_FOR || node->kind == NODE_SWAP ||
                      (node->kind == NODE_CALL && strncmp(node->name, "input.", strlen("input.")));
    int index = 0;
    EACH_CHILD (child, node) {
        bool is_place = child->kind == NODE_VARIABLE || child->kind == NODE_ELEMENT;
        bool sets = is_place && sets_child(checker, node, index);
        index++;
        if (node->kind != NODE_TYPE_OF && node->kind != NODE_NEXT)
            note_tree(checker, child, sets);
        if (sets && also_reads)
            note_node(checker, child, false);
    }
}

// The tree has no labels, types or parameters.
static void note_ibasic_definitions(Checker *checker, int line) {
    const char *text = checker->listing.lines.items[line].text;
    bool defines = false;
    LIST_EACH (Token, token, checker->tokens) {
        const char *word = text + token->start;
        if (token->kind != TOKEN_NAME)
            continue;
        if (defines && !is_in_vocabulary(checker, word, token->length))
            for (int sets = 0; sets <= 1; sets++)
                note(checker, word, token->length, false, (Position){line, token->start}, sets);
        Use use = blank_use(checker, word, token->length, false);
        defines |= !strcmp(use.key, "SUB") || !strcmp(use.key, "LABEL") || !strcmp(use.key, "TYPE");
    }
}

void trust_faulty_statements(Checker *checker) {
    for (int i = 0, lexed = -1, at = 0; i < checker->faults.count; i++) {
        const CodeFault *fault = &checker->faults.items[i];
        if (fault->where.line < 0 ||
            (fault->error != ERROR_SYNTAX && fault->error != ERROR_MISSING_OPERAND &&
             fault->error != ERROR_ILLEGAL_CALL))
            continue;
        if (lexed != fault->where.line) {
            lex_statements(checker, lexed = fault->where.line);
            at = 0;
        }
        int statement = statement_at(&checker->program, fault->where);
        int start = checker->program.statements.items[statement].where.column;
        for (int end = statement_end(&checker->program, statement);
             at < checker->tokens.count && checker->tokens.items[at].start < end; at++) {
            const Token *token = &checker->tokens.items[at];
            Position where = {lexed, token->start};
            const char *word = text_at(checker, where);
            // GET and PUT name an array without a subscript.
            for (int way = 0; token->kind == TOKEN_NAME && token->start >= start && way < 4; way++)
                note(checker, word, token->length, way & 1, where, way & 2);
        }
    }
}

static void note_types(Node *node, void *context) {
    Uses *uses = context;
    for (int letter = 0; node->kind == NODE_DEF_TYPE && letter < COUNT_OF(uses->types); letter++)
        if (node->whole >> letter & 1)
            uses->types[letter] |= 1U << node->type;
}

void find_uses(Checker *checker) {
    LIST_EACH (Statement, statement, checker->program.statements)
        node_walk(statement->actions, note_types, &checker->uses);
    for (int line = 0; !is_gw(checker) && line < checker->listing.lines.count; line++) {
        lex_statements(checker, line);
        note_ibasic_definitions(checker, line);
    }
    LIST_EACH (Statement, statement, checker->program.statements)
        for (const Node *action = statement->actions; action; action = action->next)
            note_tree(checker, action, false);
    index_remnants(&checker->uses);
}

void uses_free(Uses *uses) {
    LIST_FREE(uses->list);
    LIST_FREE(uses->sharers);
    names_free(&uses->by_key);
    names_free(&uses->by_remnant);
    arena_free(&uses->texts);
    *uses = (Uses){0};
}
