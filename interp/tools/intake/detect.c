#include "tools/intake/detect.h"

#include <stdio.h>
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
        else if (!numbered && !others &&
                 (!comments || (starts_like_statement(text) && glue_parses(draft, text))))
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
static bool needs_qbasic(const char *text, const Dialect *other, bool suits_other) {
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
    return is_code && (has_own_word || !(suits_other || parses(text, other))) &&
           parses(text, &dialect_qbasic);
}

bool detect_needs_qbasic(const char *text, const Dialect *other) {
    return needs_qbasic(text, other, false);
}

enum { WHOLE = 1, FRACTION = 2 };

static bool may_be_fraction(const Names *first_values, const Node *node) {
    bool found = (node->kind == NODE_NUMBER && is_float(node->type)) ||
                 (node->kind == NODE_OPERATOR && node->operation == OPERATOR_DIVIDE) ||
                 (node->kind == NODE_VARIABLE &&
                  marks_of_word(first_values, node->name, strlen(node->name)) == FRACTION);
    if (node->kind == NODE_CALL && node->keyword != KEYWORD_ABS) // which is as its argument
        return KEYWORD_IS_ONE_OF(node->keyword, KEYWORD_RND, KEYWORD_SIN, KEYWORD_COS, KEYWORD_TAN,
                                 KEYWORD_LOG, KEYWORD_EXP, KEYWORD_VAL);
    for (const Node *child = node->child; child; child = child->next)
        found |= may_be_fraction(first_values, child);
    return found;
}

// In IBasic, a variable that starts as a whole number stays one.
static void survey_node(Node *node, void *context) {
    Survey *survey = context;
    survey->mistakes += node->kind == NODE_FAULT && node->fault == FAULT_MISTAKE;
    survey->unsupported += node->kind == NODE_FAULT && node->fault == FAULT_UNSUPPORTED;
    const Node *place = node->child;
    if ((node->kind != NODE_ASSIGN && node->kind != NODE_FOR) || !place ||
        place->kind != NODE_VARIABLE || !place->next || *survey->cut)
        return;
    int value = may_be_fraction(&survey->first_values, place->next) ? FRACTION : WHOLE;
    int first = marks_of_word(&survey->first_values, place->name, strlen(place->name));
    mark_word(&survey->first_values, place->name, strlen(place->name), first ? 0 : value);
    if (first == WHOLE && value == FRACTION)
        snprintf(survey->cut, sizeof survey->cut, "%s", place->name);
    survey->cut_line = place->where.line;
}

Survey detect_survey(const Draft *draft, const Dialect *dialect) {
    Listing listing = {.dialect = dialect};
    LIST_EACH (DraftLine, line, draft->lines)
        LIST_PUSH(listing.lines, (Line){.text = (char *)line->text, .number = NO_NUMBER});
    Program program = parse_listing(&listing);
    Survey survey = {0};
    LIST_EACH (Statement, statement, program.statements)
        node_walk(statement->actions, survey_node, &survey);
    names_free(&survey.first_values);
    program_free(&program);
    LIST_FREE(listing.lines);
    return survey;
}

// A statement without a number is evidence too, unless it may be the rest of a wrapped line, or one
// of a few that stand around the listing.
static bool is_numbered_qbasic(Draft *draft) {
    enum { SHORTEST_WRAPPED = 30 };
    int signs = 0, numbered = 0, bare = 0, inside = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        signs += detect_needs_qbasic(typography_plain(draft, line->text), &dialect_lenient);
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
    return signs && detect_survey(draft, &dialect_qbasic).mistakes * 2 < signs;
}

// The misfits are the text's mistakes as IBasic.
static bool is_unnumbered_qbasic(Draft *draft, int misfits) {
    int signs = 0;
    Survey survey = {0};
    for (int i = 0; i < draft->lines.count && !draft->is_sound; i++)
        if (needs_qbasic(draft->lines.items[i].text, &dialect_ibasic, !misfits) && !signs++) {
            survey = detect_survey(draft, &dialect_qbasic);
            draft->is_sound = !survey.mistakes && !survey.unsupported;
        }
    int against = 0;
    LIST_EACH (DraftLine, line, draft->lines)
        against += signs && !draft->is_sound && !parses(line->text, &dialect_qbasic) &&
                   (count_ibasic(line->text) || parses(line->text, &dialect_ibasic));
    bool wins_ties = signs > misfits + 1;
    return signs > 2 * against && survey.mistakes <= MIN(signs, MAX(misfits - !wins_ties, 0));
}

static bool is_numbered(Draft *draft) {
    draft->dialect = &dialect_lenient; // in which numbered lines are tried
    return has_numbered_lines(draft) || has_numbers_within(draft);
}

static Draft repaired_as(const Draft *draft, const Dialect *dialect) {
    Draft trial = {.lines = draft_copy_lines(draft), .page = draft->page, .dialect = dialect};
    vocabulary_learn(&trial);
    search_lines(&trial);
    typography_repair(&trial);
    return trial;
}

// A statement without a number is a mistake too, and so are more joins than lines.
static int mistakes_as_repaired_gw(const Draft *draft) {
    Draft trial = repaired_as(draft, &dialect_lenient);
    int mistakes = trial.repairs[REPAIR_WRAP].count > trial.lines.count;
    LIST_EACH (DraftLine, line, trial.lines)
        mistakes += !is_empty(line->text) && !is_comment(line->text) &&
                    (number_of(line->text) == NO_NUMBER || !parses(line->text, &dialect_lenient));
    draft_free(&trial);
    return mistakes;
}

// Damage can hide QBasic, or imitate it: the rest of a broken line has no number. So the text is
// repaired as QBasic on trial, which must leave few mistakes, and fewer than GW-BASIC would find.
static bool reads_better_as_qbasic(const Draft *draft, bool has_numbers, bool seems_qbasic) {
    enum { LONGEST_QBASIC = 1 << 18 }; // more than it could load
    size_t length = 0;
    LIST_EACH (DraftLine, line, draft->lines)
        length += strlen(line->text) + 1;
    if (length > LONGEST_QBASIC)
        return seems_qbasic;
    Draft trial = repaired_as(draft, &dialect_qbasic);
    if (!seems_qbasic)
        seems_qbasic =
            is_numbered(&trial)
                ? is_numbered_qbasic(&trial)
                : is_unnumbered_qbasic(&trial, detect_survey(&trial, &dialect_ibasic).mistakes);
    int mistakes = seems_qbasic ? detect_survey(&trial, &dialect_qbasic).mistakes : 0;
    bool is_better = seems_qbasic && (has_numbers ? mistakes < mistakes_as_repaired_gw(draft)
                                                  : mistakes * 8 < trial.lines.count);
    draft_free(&trial);
    return is_better;
}

// No damage to QBasic gives a whole line like `def n: int`, so it spares parsing the text.
static bool has_ibasic_declaration(const Draft *draft) {
    LIST_EACH (DraftLine, line, draft->lines)
        if (STARTS_WITH(skip_blanks(line->text), KEYWORD_DEF) && count_ibasic(line->text) &&
            parses(line->text, &dialect_ibasic) && !parses(line->text, &dialect_qbasic))
            return true;
    return false;
}

bool detect_ibasic_name(const char *name) {
    const char *point = name ? strrchr(name, '.') : NULL;
    return point && (!strcasecmp(point, ".iba") || !strcasecmp(point, ".cba"));
}

const Dialect *detect_dialect(Draft *draft, const char *name) {
    if (is_numbered(draft)) {
        bool has_strays = false, is_qbasic = is_numbered_qbasic(draft);
        LIST_EACH (DraftLine, line, draft->lines)
            has_strays |= number_of(line->text) == NO_NUMBER && !is_empty(line->text);
        is_qbasic = has_strays ? reads_better_as_qbasic(draft, true, is_qbasic) : is_qbasic;
        return is_qbasic ? &dialect_qbasic : &dialect_lenient;
    }
    if (detect_ibasic_name(name) || has_ibasic_declaration(draft))
        return &dialect_ibasic;
    Survey survey = detect_survey(draft, &dialect_ibasic);
    bool may_be_damaged = survey.mistakes || draft->lines.count <= 2; // a comment may hide it all
    if (is_unnumbered_qbasic(draft, survey.mistakes) ||
        (may_be_damaged && reads_better_as_qbasic(draft, false, false)))
        return &dialect_qbasic;
    if (*survey.cut && !detect_survey(draft, &dialect_qbasic).mistakes)
        diagnose(&draft->remarks, SEVERITY_WARNING, NOWHERE,
                 "this runs as IBasic, where %s is an integer and loses its fraction in line %d; "
                 "--dialect qbasic keeps it, and --dialect ibasic ends this warning",
                 survey.cut, draft->lines.items[survey.cut_line].file_line);
    return &dialect_ibasic;
}
