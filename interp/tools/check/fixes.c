#include "tools/check/fixes.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/check/faults.h"
#include "tools/check/uses.h"
#include "tools/intake/words.h"

// What a mistyped word may have been meant as.

// The words that a listing may use. Where two are as near to a typo, one with an earlier flag wins.
enum { KNOWN = HAS_ROLE | IS_UNRESERVED };
static const unsigned preferences[] = {IS_FREQUENT, IS_RESERVED | IS_EARLY, KNOWN};

// TAB and SPC are keywords only with their bracket.
bool checker_knows(const Checker *checker, const char *text, int length) {
    char word[LONGEST_KEYWORD + 2];
    snprintf(word, sizeof word, "%.*s(", length, text);
    Family family = dialect_of(checker)->family;
    return keyword_find(word, length, family, KNOWN) ||
           keyword_find(word, length + 1, family, KNOWN);
}

bool edit_gives_unreserved_word(const Checker *checker, const Edit *edit) {
    return first_keyword(edit->text, dialect_of(checker)->family, IS_UNRESERVED);
}

int word_length(const char *text) {
    int length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '.' || text[length] == '_')
        length++;
    return length + (length && type_of_sigil(text[length]));
}

bool edit_gives_number(const Edit *edit) {
    return strspn(edit->text, DIGITS ".");
}

Edit edit_new(int column, int length, const char *text, int cost) {
    Edit edit = {.column = column, .length = length, .cost = cost};
    snprintf(edit.text, sizeof edit.text, "%s", text);
    return edit;
}

// 1O0, l5, O.5; a keyword may be glued on, as in 1OTHEN.
void fixes_add_number(const char *line, int column, int length, Edits *edits) {
    if (length > LONGEST_WORD)
        return;
    const char *word = line + column;
    int digits = (int)strspn(word, DIGITS ".OoIlL");
    for (int count = MIN(digits, length); count > (int)strspn(word, DIGITS "."); count--) {
        const char *rest = word + count;
        bool ends = count == length
                        ? !strchr("([", *rest) || !*rest
                        : strchr("!#%ED", *rest) ||
                              keyword_find(rest, length - count, FAMILY_GW, IS_INFIX) != NO_KEYWORD;
        if (!ends)
            continue;
        char number[LONGEST_WORD + 1] = "";
        for (int i = 0; i < count; i++)
            number[i] = as_digit(word[i]);
        LIST_PUSH(*edits, edit_new(column, count, number, COST_LOOKALIKE));
        return;
    }
}

// In the letter case of the word that it replaces.
static void add_keyword(const char *line, int column, int length, const char *word, int cost,
                        Edits *edits) {
    LIST_PUSH(*edits, edit_new(column, length, word, cost));
    int balance = 0;
    for (const char *letter = line + column; letter < line + column + length; letter++)
        balance += (islower((unsigned char)*letter) && *letter != 'l') -
                   (isupper((unsigned char)*letter) && *letter != 'O');
    for (char *letter = LIST_LAST(*edits).text; balance > 0 && *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
}

void fixes_add_spellings(Checker *checker, const char *line, int column, int length, Edits *edits) {
    enum { LONG_ENOUGH_FOR_TWO_SLIPS = 6 };
    char word[LONGEST_WORD + 1] = "";
    if (length > LONGEST_WORD)
        return;
    fixes_add_number(line, column, length, edits);
    if ((int)strspn(line + column, DIGITS ".!#%") >= length)
        return;
    for (int i = 0; i < length; i++)
        word[i] = (char)toupper((unsigned char)line[column + i]);
    if (!strcmp(word, "WEND") &&
        !checker_knows(checker, word, length)) // a habit from the other dialect
        add_keyword(line, column, length, "ENDWHILE", COST_LOOKALIKE, edits);
    int limit = length < LONG_ENOUGH_FOR_TWO_SLIPS ? COST_ANY_LETTER : COST_ANY_LETTER + COST_TYPO;
    unsigned passed = 0;
    for (int rank = 0; rank < COUNT_OF(preferences); passed |= preferences[rank++])
        for (Keyword keyword = NO_KEYWORD; keyword < WORD_COUNT; keyword++) {
            unsigned flags = keywords[keyword].flags[dialect_of(checker)->family];
            if (!(flags & preferences[rank]) || flags & passed)
                continue;
            char known[LONGEST_KEYWORD + 1];
            int start = snprintf(known, sizeof known, "%.*s",
                                 (int)strcspn(keywords[keyword].text, "("), keywords[keyword].text);
            int cost = typo_cost(word, known, limit);
            if (cost && cost != COST_TOO_HIGH)
                add_keyword(line, column, length, known, cost, edits);
            if (start < length && !strncmp(word, known, start) && keyword != KEYWORD_REM &&
                keyword != KEYWORD_FN) {
                char parted[sizeof word + 1];
                snprintf(parted, sizeof parted, "%.*s %.*s", start, line + column, length - start,
                         line + column + start);
                bool is_number = strspn(word + start, DIGITS) == (size_t)(length - start);
                LIST_PUSH(*edits, edit_new(column, length, parted,
                                           is_number ? COST_TYPO : COST_ANY_LETTER + 1));
            }
        }
}

enum { COST_OF_DOUBT = 3, COST_PUNCTUATION = 5 };

typedef struct {
    Checker *checker;
    const CodeFault *fault;
    const char *line;
    int start, end; // of the statement
    int before;     // where the statement goes wrong on its own, or INT_MAX if only in the program
    Edit best;
} Trial;

static Buffer edited(const char *line, const Edit *edit) {
    Buffer text = {0};
    buffer_format(&text, "%.*s%s%s", edit->column, line, edit->text,
                  line + edit->column + edit->length);
    return text;
}

bool fixes_try(Checker *checker, int line, const Edit *edit) {
    const Program *program = &checker->program;
    int statement = statement_at(program, (Position){line, edit->column});
    Buffer text = edited(line_text(checker, line), edit);
    int fault =
        faults_first_column(checker, text.bytes, program->statements.items[statement].where.column);
    buffer_free(&text);
    return fault > statement_end(program, statement) + (int)strlen(edit->text) - edit->length;
}

static bool respells(const Edit *edit) {
    return isalnum((unsigned char)edit->text[0]) || edit->text[0] == '.';
}

void fixes_hint(Checker *checker, Diagnostic *diagnostic, const char *line, const Edit *edit) {
    const char *old = line + edit->column;
    diagnostic->proposal = first_keyword(edit->text, dialect_of(checker)->family, HAS_ROLE);
    if (respells(edit))
        checker_hint(checker, diagnostic, "did you mean %s instead of %.*s?", edit->text,
                     edit->length, old);
    else if (!edit->length)
        checker_hint(checker, diagnostic, "is a '%s' missing here?", edit->text);
    else if (!*edit->text)
        checker_hint(checker, diagnostic, "is this '%c' one too many?", *old);
    else
        checker_hint(checker, diagnostic, "did you mean '%s' instead of '%c'?", edit->text, *old);
}

const char *fixes_describe(Checker *checker, const char *line, const Edit *edit) {
    const char *problem = edit_gives_number(edit)   ? "has a letter for a digit"
                          : strchr(edit->text, ' ') ? "lacks a blank"
                          : checker_knows(checker, edit->text, (int)strlen(edit->text))
                              ? "seems to be a misspelt keyword"
                              : "seems to be a misspelt name";
    return arena_format(&checker->texts, "%.*s %s", edit->length, line + edit->column, problem);
}

// An edit that only gets further into the statement will do if `may_leave_more`, since the
// statement may hold a second typo.
static void try_edit(Trial *trial, Edit edit, bool may_leave_more) {
    if (edit.cost >= trial->best.cost)
        return;
    Buffer text = edited(trial->line, &edit);
    int after = faults_first_column(trial->checker, text.bytes, trial->start);
    int growth = (int)strlen(edit.text) - edit.length;
    bool is_fixed = after == INT_MAX || (after - growth >= trial->end && text.bytes[after] &&
                                         after - growth > trial->before);
    if (!is_fixed) {
        int reached = trial->before == INT_MAX ? trial->fault->where.column : trial->before;
        bool is_further =
            after - growth > reached && after - growth > edit.column + edit.length + 1;
        edit.cost += may_leave_more && is_further ? COST_OF_DOUBT : COST_TOO_HIGH;
    }
    if (edit.cost < trial->best.cost)
        trial->best = edit;
    buffer_free(&text);
}

// Whether the typo is rather where another name is set: nothing reads that one, and this one is
// read all over, or is an IBasic word that the other spells with a digit.
static bool is_likelier_typo(const Checker *checker, const Use *other, const Use *use) {
    bool gains_digit = !dialect_of(checker)->typed_by_name && strpbrk(other->key, "01") &&
                       !strpbrk(use->key, "01");
    return !other->reads && (use->reads > MOST_REPEATS || gains_digit);
}

// A word that means nothing in the listing is suspect anywhere in the statement. One that does is
// suspect only where the statement goes wrong, or as a variable at its start.
static void try_word(Trial *trial, int column, int length) {
    Checker *checker = trial->checker;
    const char *word = trial->line + column;
    Use use = uses_of_word(checker, (Position){trial->fault->where.line, column}, length);
    bool is_keyword = checker_knows(checker, word, length);
    bool is_unknown = !is_keyword && !use.sets;
    int at = trial->fault->where.column;
    bool is_at_fault = at >= column && at < column + length;
    bool is_mismatch = trial->fault->error == ERROR_TYPE_MISMATCH;
    bool is_suspect = trial->before == INT_MAX ? is_unknown && is_at_fault
                      : is_mismatch
                          ? !is_keyword
                          : is_unknown || is_at_fault || (column == trial->start && !is_keyword);
    // In a statement that is refused unread, a short word is a variable.
    if (!is_suspect || (trial->fault->kind == FAULT_UNSUPPORTED && length < (int)strlen("INPT")))
        return;

    Edits edits = {0};
    if (is_unknown || !is_mismatch)
        fixes_add_spellings(checker, trial->line, column, length, &edits);
    int cost = 0;
    const Use *other = is_keyword ? NULL : uses_nearest(checker, &use, &cost);
    if (other && !is_likelier_typo(checker, other, &use))
        LIST_PUSH(edits, edit_new(column, length, other->spelling, cost));
    const char *after = word + length + strspn(word + length, " ");
    bool is_assigned = column == trial->start && after[0] == '=' && after[1] != '=';
    LIST_EACH (Edit, edit, edits) {
        // REM or DATA would make any assignment valid.
        if (is_assigned && !strchr(edit->text, '$') &&
            checker_knows(checker, edit->text, (int)strlen(edit->text)))
            continue;
        if (edit_gives_unreserved_word(checker, edit) && trial->fault->error != ERROR_SYNTAX)
            continue;
        bool may_leave_more =
            is_unknown && length > 1 && (length > 2 || edit->cost < COST_ANY_LETTER);
        edit->cost += (is_unknown ? 0 : COST_OF_DOUBT) + (length == 1 && !is_at_fault);
        try_edit(trial, *edit, may_leave_more);
    }
    LIST_FREE(edits);
}

// The lexer cuts 1O0 and 0PEN in two, and 1THNE is rightly two, so both readings are tried.
static void try_words(Trial *trial) {
    int run_end = 0;
    LIST_EACH (Token, token, trial->checker->tokens) {
        if (token->start < trial->start || token->start >= trial->end ||
            token->kind == TOKEN_STRING || token->kind == TOKEN_COMMENT ||
            token->kind == TOKEN_DATA)
            continue;
        int length = word_length(trial->line + token->start);
        if (length && (token->start >= run_end || token->kind == TOKEN_NAME))
            try_word(trial, token->start, length);
        run_end = token->start + length;
        // A number reaches over blanks, so in 100 ESLE it takes the E for its exponent.
        int last = token->start + token->length - 1;
        if (token->kind == TOKEN_NUMBER && token->length > 1 && trial->line[last - 1] == ' ') {
            try_word(trial, last, word_length(trial->line + last));
            run_end = last + word_length(trial->line + last);
        }
    }
}

static void try_mark(Trial *trial, int column, int length, char mark) {
    try_edit(trial, (Edit){column, length, {mark}, COST_PUNCTUATION}, false);
}

static void try_punctuation(Trial *trial) {
    int at = trial->fault->where.column;
    char found = trial->line[at];
    if (found == ';')
        try_mark(trial, at, 1, ':');
    if (found == ':' || found == ',')
        try_mark(trial, at, 1, ';');
    if (found == ')')
        try_mark(trial, at, 1, '\0');
    if (isalpha((unsigned char)found) && dialect_of(trial->checker)->errors_wait &&
        keyword_find(trial->line + at, word_length(trial->line + at), FAMILY_GW, HAS_ROLE) !=
            NO_KEYWORD)
        try_mark(trial, at, 0, ':');

    int quotes = 0;
    for (const char *each = trial->line; *each; each++)
        quotes += *each == '"';
    const char *open = strchr(trial->line + trial->start, '"');
    for (const char *end = open; quotes % 2 && end && *end++;)
        if (strchr(" :;,)", *end))
            try_mark(trial, (int)(end - trial->line), 0, '"');
}

// The intake numbers a line such as 1O0 PRINT as it was meant, and leaves its text alone.
static bool fixes_line_number(Trial *trial, const Line *line) {
    int body = 0, column = (int)strspn(line->text, " \t");
    if (!dialect_of(trial->checker)->numbered_lines || line->number == NO_NUMBER ||
        line_number_of(line->text, &body) == line->number)
        return false;
    trial->best = (Edit){.column = column, .length = word_length(line->text + column)};
    snprintf(trial->best.text, sizeof trial->best.text, "%d", line->number);
    return true;
}

static void report_edit(const Trial *trial) {
    const Edit *edit = &trial->best;
    CodeFault fault = *trial->fault;
    Checker *checker = trial->checker;
    if (fault.error == ERROR_ILLEGAL_CALL ||
        (dialect_of(checker)->errors_wait && respells(edit) &&
         fault.error != ERROR_UNDEFINED_FUNCTION && fault.error != ERROR_TYPE_MISMATCH)) {
        fault.error = ERROR_SYNTAX;
        fault.cause = NULL;
    }
    if (respells(edit) &&
        (!fault.cause || (fault.error == ERROR_SYNTAX && fault.where.column != edit->column)))
        fault.cause = fixes_describe(checker, trial->line, edit);
    fault.where.column = edit->column;
    fixes_hint(checker, faults_report_one(checker, SEVERITY_ERROR, &fault), trial->line, edit);
}

static bool fix(Checker *checker, const CodeFault *fault) {
    Line *line = &checker->listing.lines.items[fault->where.line];
    int statement = statement_at(&checker->program, fault->where);
    Trial trial = {.checker = checker,
                   .fault = fault,
                   .line = line->text,
                   .start = checker->program.statements.items[statement].where.column,
                   .end = statement_end(&checker->program, statement),
                   .best.cost = COST_TOO_HIGH};
    if (!fixes_line_number(&trial, line)) {
        trial.before = faults_first_column(checker, line->text, trial.start);
        if (trial.before > fault->where.column)
            trial.before = INT_MAX;
        checker_lex(checker, fault->where.line);
        try_words(&trial);
        if (trial.before != INT_MAX && fault->error != ERROR_TYPE_MISMATCH)
            try_punctuation(&trial);
    }
    if (trial.best.cost >= COST_TOO_HIGH)
        return false;
    report_edit(&trial);
    LIST_PUSH(checker->fixes[fault->where.line], trial.best);
    Buffer text = edited(line->text, &trial.best);
    free(line->text);
    line->text = text.bytes;
    return true;
}

bool fixes_apply(Checker *checker, int round) {
    bool fixed = false;
    LIST_EACH (CodeFault, fault, checker->faults) {
        int line = fault->where.line;
        if (line >= 0 && checker->fixes[line].count == round &&
            strnlen(line_text(checker, line), LONGEST_LINE) < LONGEST_LINE)
            fixed |= fix(checker, fault);
    }
    return fixed;
}
