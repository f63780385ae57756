#include "tools/intake/detect.h"

#include <string.h>
#include <strings.h>

#include "syntax/parse.h"
#include "tools/intake/glue.h"
#include "tools/intake/numbered.h"
#include "tools/intake/search.h"
#include "tools/intake/typography.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

// How often a text has what only IBasic has, outside its strings.
static int count_ibasic(const char *text) {
    int count = 0;
    bool in_string = false;
    for (const char *at = text; *at; at++) {
        in_string ^= *at == '"';
        if (!in_string && *at == ':')
            count += first_keyword(skip_blanks(at + 1), FAMILY_IBASIC, IS_TYPE) != NO_KEYWORD;
        else if (!in_string && (at == text || is_blank(at[-1])))
            count += first_keyword(at, FAMILY_IBASIC, IS_DISTINCTIVE) != NO_KEYWORD;
    }
    return count;
}

// The rest of a broken line can start with a number too, so code before the first weighs much.
static bool has_numbered_lines(Draft *draft) {
    enum { LONG_LINE = 100 };
    int numbered = 0, others = 0, comments = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        const char *text = skip_blanks(line->text);
        if (is_comment(text) && strlen(text) < LONG_LINE && !strchr(text, '='))
            comments++;
        else if (number_of(text) == NO_NUMBER)
            others += !is_empty(text) + 2 * count_ibasic(text) + (int)strlen(text) / LONG_LINE +
                      (!numbered && !others && !is_comment(text) &&
                               (strchr(text, '=') || count_ibasic(text))
                           ? 4
                           : 0);
        else if (!numbered && !others && (!comments || starts_like_statement(text)))
            return true;
        else
            numbered += numbered_candidate(text, text) != NO_NUMBER && glue_parses(draft, text);
    }
    return numbered && numbered * 4 >= others;
}

// A flattened listing behind a title. Other text has numbers before statements too, as in
// a = 10 b = 20, but there code comes first, or they do not rise evenly.
static bool has_numbers_within(const Draft *draft) {
    int even = 0, all = 0, against = 0, last = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        against += count_ibasic(line->text);
        if (!all && first_keyword(skip_blanks(line->text), FAMILY_IBASIC, IS_STATEMENT))
            return false;
        for (const char *at = line->text; *at; at++) {
            if (!all && *at == '=' && at[1] != '=' && (at == line->text || at[-1] != '='))
                return false;
            int number = numbered_candidate(line->text, at);
            if (number == NO_NUMBER || !starts_like_statement(at))
                continue;
            even += number > last && (number % 5 == 0 || number == last + 1);
            all++;
            last = number;
        }
    }
    return even > 1 && even * 3 >= all * 2 && even > against * 2 && even * 6 >= draft->lines.count;
}

// To QBasic's parser any words may be a call of a sub, so a line counts only if it has a keyword or
// an equals sign, or is a label. GW-BASIC takes a word that it lacks for a name, and often rightly.
bool detect_needs_qbasic(const char *text, const Dialect *other) {
    Tokens tokens = {0};
    bool is_code = false, has_own_word = false;
    if (other->numbered_lines && parses(text, other))
        return false;
    lex_line(&tokens, text, 0, FAMILY_QBASIC);
    LIST_EACH (Token, token, tokens) {
        bool is_keyword = token->kind == TOKEN_KEYWORD;
        is_code |= is_keyword || token->symbol == '=' ||
                   (token->symbol == ':' && token == tokens.items + 1);
        has_own_word |= token->symbol == ';';
        has_own_word |=
            is_keyword && !keyword_has(token->keyword, other->family, HAS_ROLE | IS_UNRESERVED);
    }
    LIST_FREE(tokens);
    return is_code && (has_own_word || !parses(text, other)) && parses(text, &dialect_qbasic);
}

static Program parse_as(const Draft *draft, const Dialect *dialect) {
    Listing listing = {.dialect = dialect};
    LIST_EACH (DraftLine, line, draft->lines)
        listing_append(&listing, (Line){.text = (char *)line->text, .number = NO_NUMBER});
    Program program = parse_listing(&listing);
    listing_clear(&listing);
    return program;
}

static void count_fault(Node *node, void *context) {
    FaultCounts *counts = context;
    counts->mistakes += node->kind == NODE_FAULT && node->fault == FAULT_MISTAKE;
    counts->unsupported += node->kind == NODE_FAULT && node->fault == FAULT_UNSUPPORTED;
}

FaultCounts detect_faults(const Draft *draft, const Dialect *dialect) {
    Program program = parse_as(draft, dialect);
    FaultCounts counts = {0};
    LIST_EACH (Statement, statement, program.statements)
        node_walk(statement->actions, count_fault, &counts);
    program_free(&program);
    return counts;
}

// A statement without a number is evidence too, unless it may be the rest of a wrapped line, or one
// of a few that stand around the listing.
static bool is_numbered_qbasic(const Draft *draft) {
    enum { SHORTEST_WRAPPED = 30 };
    int signs = 0, numbered = 0, bare = 0, inside = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        signs += detect_needs_qbasic(line->text, &dialect_lenient);
        if (number_of(line->text) != NO_NUMBER) {
            signs += inside;
            inside = 0;
            numbered++;
        } else if (!is_empty(line->text) && !is_comment(skip_blanks(line->text)) &&
                   parses(line->text, &dialect_lenient)) {
            bare++;
            inside += numbered && strlen(line[-1].text) < SHORTEST_WRAPPED;
        }
    }
    signs += bare > numbered;
    return signs && detect_faults(draft, &dialect_qbasic).mistakes * 2 < signs;
}

static bool is_unnumbered_qbasic(const Draft *draft) {
    int signs = 0, against = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        signs += detect_needs_qbasic(line->text, &dialect_ibasic);
        against += !parses(line->text, &dialect_qbasic) &&
                   (count_ibasic(line->text) || parses(line->text, &dialect_ibasic));
    }
    if (signs <= 2 * against)
        return false;
    int mistakes = detect_faults(draft, &dialect_qbasic).mistakes;
    return !mistakes ||
           (mistakes <= signs && mistakes < detect_faults(draft, &dialect_ibasic).mistakes);
}

typedef struct {
    Names first_values; // of each variable: WHOLE or FRACTION
    const Node *cut;    // the first assignment that IBasic would cut
} Fractions;

enum { WHOLE = 1, FRACTION = 2 };

static bool may_be_fraction(const Fractions *fractions, const Node *node) {
    bool found = (node->kind == NODE_NUMBER && is_float(node->type)) ||
                 (node->kind == NODE_OPERATOR && node->operation == OPERATOR_DIVIDE) ||
                 (node->kind == NODE_VARIABLE && marks_of_word(&fractions->first_values, node->name,
                                                               strlen(node->name)) == FRACTION);
    if (node->kind == NODE_CALL)
        return KEYWORD_IS_ONE_OF(node->keyword, KEYWORD_RND, KEYWORD_SIN, KEYWORD_COS, KEYWORD_TAN,
                                 KEYWORD_LOG, KEYWORD_EXP, KEYWORD_VAL);
    for (const Node *child = node->child; child; child = child->next)
        found |= may_be_fraction(fractions, child);
    return found;
}

static void find_cut(Node *node, void *context) {
    Fractions *fractions = context;
    const Node *place = node->child;
    if ((node->kind != NODE_ASSIGN && node->kind != NODE_FOR) || !place ||
        place->kind != NODE_VARIABLE || !place->next)
        return;
    bool is_fraction = may_be_fraction(fractions, place->next);
    int first = marks_of_word(&fractions->first_values, place->name, strlen(place->name));
    if (!first)
        mark_word(&fractions->first_values, place->name, strlen(place->name),
                  is_fraction ? FRACTION : WHOLE);
    else if (first == WHOLE && is_fraction && !fractions->cut)
        fractions->cut = place;
}

// In IBasic, a variable that starts as a whole number stays one.
static void warn_if_results_differ(Draft *draft) {
    Program program = parse_as(draft, &dialect_ibasic);
    Fractions fractions = {0};
    LIST_EACH (Statement, statement, program.statements)
        node_walk(statement->actions, find_cut, &fractions);
    if (fractions.cut && !detect_faults(draft, &dialect_qbasic).mistakes)
        diagnose(&draft->remarks, SEVERITY_WARNING, NOWHERE,
                 "this runs as IBasic, where %s is an integer and loses its fraction in line %d; "
                 "--dialect qbasic keeps it, and --dialect ibasic ends this warning",
                 fractions.cut->name, draft->lines.items[fractions.cut->where.line].file_line);
    names_free(&fractions.first_values);
    program_free(&program);
}

static const Dialect *likeliest_dialect(Draft *draft) {
    draft->dialect = &dialect_lenient; // in which numbered lines are tried
    if (has_numbered_lines(draft) || has_numbers_within(draft))
        return is_numbered_qbasic(draft) ? &dialect_qbasic : &dialect_lenient;
    return is_unnumbered_qbasic(draft) ? &dialect_qbasic : &dialect_ibasic;
}

static Draft repaired_as(const Draft *draft, const Dialect *dialect) {
    Draft trial = {.page = draft->page, .dialect = dialect};
    LIST_EACH (DraftLine, line, draft->lines)
        LIST_PUSH(trial.lines, *line);
    vocabulary_learn(&trial);
    search_lines(&trial);
    typography_repair(&trial);
    return trial;
}

static bool is_damaged_qbasic(const Draft *draft, int misfits) {
    Draft trial = repaired_as(draft, &dialect_qbasic);
    bool is_qbasic =
        likeliest_dialect(&trial) == &dialect_qbasic &&
        detect_faults(&trial, &dialect_qbasic).mistakes * 4 < MIN(misfits, draft->lines.count);
    draft_free(&trial);
    return is_qbasic;
}

// The rest of a broken line has no number, which QBasic would allow.
static bool is_damaged_gw(const Draft *draft) {
    enum { FEW_BREAKS = 5 };
    Draft trial = repaired_as(draft, &dialect_lenient);
    int invalid = 0, signs = 0;
    LIST_EACH (DraftLine, line, draft->lines)
        signs += detect_needs_qbasic(line->text, &dialect_lenient);
    LIST_EACH (DraftLine, line, trial.lines)
        invalid += !parses(line->text, &dialect_lenient);
    bool is_gw =
        trial.repairs[REPAIR_WRAP].count <= MAX(trial.lines.count, signs ? 0 : FEW_BREAKS) &&
        (!invalid || detect_faults(draft, &dialect_qbasic).mistakes) &&
        likeliest_dialect(&trial) == &dialect_lenient;
    draft_free(&trial);
    return is_gw;
}

// Damage can hide the dialect, so a text that does not fit its own is judged again after a repair.
const Dialect *detect_dialect(Draft *draft, const char *name) {
    enum { LONGEST_QBASIC = 1 << 18 }; // more than it could load
    const char *extension = name && strrchr(name, '.') ? strrchr(name, '.') : "";
    const Dialect *dialect = likeliest_dialect(draft);
    bool is_numbered = has_numbered_lines(draft) || has_numbers_within(draft);
    if (!is_numbered && (!strcasecmp(extension, ".iba") || !strcasecmp(extension, ".cba")))
        return &dialect_ibasic;
    int bare = 0;
    size_t length = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        bare += number_of(line->text) == NO_NUMBER && !is_empty(line->text);
        length += strlen(line->text) + 1;
    }
    if (dialect != &dialect_qbasic && length < LONGEST_QBASIC) {
        int misfits = is_numbered ? bare : detect_faults(draft, dialect).mistakes;
        dialect = misfits && is_damaged_qbasic(draft, misfits) ? &dialect_qbasic : dialect;
    }
    if (dialect == &dialect_qbasic && is_numbered && bare && is_damaged_gw(draft))
        return &dialect_lenient;
    if (dialect == &dialect_ibasic)
        warn_if_results_differ(draft);
    return dialect;
}
