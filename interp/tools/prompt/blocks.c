#include "tools/prompt/blocks.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "host/signals.h"
#include "syntax/parse.h"
#include "tools/check/check.h"
#include "tools/prompt/entry.h"

static LineShape shape_of(const Listing *listing, const char *text) {
    return parse_line_shape(text, listing->dialect);
}

static bool starts_sub(const char *line) {
    return IS_STATEMENT_OF(line, KEYWORD_SUB, KEYWORD_FUNCTION);
}

// QBasic's DECLARE has SUB or FUNCTION before the name.
static const char *sub_name(const char *line) {
    const char *name = after_first_word(line);
    return starts_sub(name) && first_word_length(after_first_word(name)) ? after_first_word(name)
                                                                         : name;
}

bool is_plainly_structured(const char *text) {
    if (parses(text, &dialect_lenient))
        return IS_STATEMENT_OF(text, KEYWORD_DEF, KEYWORD_DIM) && strchr(text, ':') &&
               parses(text, &dialect_ibasic) && !strchr(text, '(');
    return IS_STATEMENT_OF(text, KEYWORD_DEF, KEYWORD_DIM, KEYWORD_DECLARE, KEYWORD_CONST,
                           KEYWORD_TYPE, KEYWORD_SUB, KEYWORD_DO, KEYWORD_SELECT,
                           KEYWORD_OPENCONSOLE) &&
           parses(text, &dialect_ibasic);
}

static int find_sub_line(const Listing *listing, const char *text) {
    text = skip_blanks(text);
    int length = first_word_length(text);
    for (int i = 0; i < listing->lines.count; i++) {
        const char *line = listing->lines.items[i].text, *name = sub_name(line);
        if (starts_sub(line) && first_word_length(name) == length &&
            !strncasecmp(name, text, length))
            return i;
    }
    return NOT_FOUND;
}

enum { IS_DEFINED = 1, IS_DECLARED = 2 };

static void note_sub(Names *subs, const char *line) {
    const char *name = sub_name(line);
    if (IS_STATEMENT_OF(line, KEYWORD_SUB, KEYWORD_FUNCTION, KEYWORD_DECLARE))
        mark_word(subs, name, first_word_length(name), starts_sub(line) ? IS_DEFINED : IS_DECLARED);
}

static int marks_of_sub(Prompt *prompt, const char *text) {
    if (prompt->indexed_edit != prompt->workspace->edits) {
        names_free(&prompt->sub_names);
        LIST_EACH (Line, line, prompt->workspace->listing.lines)
            note_sub(&prompt->sub_names, line->text);
        prompt->indexed_edit = prompt->workspace->edits;
    }
    text = skip_blanks(text);
    return marks_of_word(&prompt->sub_names, text, first_word_length(text));
}

bool blocks_has_sub(Prompt *prompt, const char *text) {
    return marks_of_sub(prompt, text) & IS_DEFINED;
}

// Call when the block has been put into the program. The index of subs stays valid.
static void redefine(Prompt *prompt) {
    workspace_redefined(prompt->workspace);
    note_sub(&prompt->sub_names, prompt->block.lines.items[0].text);
    note_sub(&prompt->unchecked_subs, prompt->block.lines.items[0].text);
    prompt->indexed_edit = prompt->workspace->edits;
    prompt->status = STATUS_OK;
}

// To the parser, `prnt "a"` calls a sub that may be yet to come, but few calls look like that.
static bool is_misspelt(Prompt *prompt, const char *text) {
    const char *rest = after_first_word(text);
    return (first_word_length(rest) || *rest == '"') &&
           !first_keyword(text, prompt->workspace->listing.dialect->family, HAS_ROLE) &&
           !blocks_has_sub(prompt, text);
}

bool blocks_report_line(Prompt *prompt, const Listing *listing, int index) {
    const Line *line = &listing->lines.items[index];
    const char *start = skip_blanks(line->text);
    int column = shape_of(listing, line->text).fault_column;
    if (column < 0 && is_misspelt(prompt, start))
        column = (int)(start - line->text);
    if (column < 0)
        return false;
    Listing alone = {.dialect = listing->dialect, .codepage = listing->codepage};
    listing_append(&alone, *line);
    Diagnostics found = {0};
    check_listing(&alone, &found);
    Diagnostics own = {0}; // the others are about lines that are not here
    LIST_EACH (Diagnostic, each, found.list)
        if (!own.list.count && each->where.column == column && each->severity == SEVERITY_ERROR)
            diagnostics_add(&own, each);
    bool is_faulty = own.list.count;
    report_diagnostics(&alone, &own);
    diagnostics_free(&found);
    listing_clear(&alone);
    return is_faulty;
}

// Gives the block's lines numbers from `number` on, and moves later lines up only to make room.
static void insert_block(Prompt *prompt, int index, int number, int step) {
    Listing *listing = &prompt->workspace->listing;
    int count = prompt->block.lines.count, later = listing->lines.count - index;
    LIST_EACH (Line, line, prompt->block.lines)
        listing_append(listing, *line);
    Line *lines = listing->lines.items + index, *added = allocate(count, sizeof *added);
    memcpy(added, lines + later, count * sizeof *added);
    memmove(lines + count, lines, later * sizeof *added);
    for (int i = 0; i < count; i++)
        lines[i] = (Line){.text = added[i].text, .number = number + i * step};
    for (int i = count; i < count + later && lines[i].number <= lines[i - 1].number; i++)
        lines[i].number = lines[i - 1].number + 1;
    free(added);
    prompt->workspace->unsaved = true;
    prompt->workspace->edits++;
    if (prompt->is_attended && count > 1)
        prompt_say(prompt, "Kept as lines %d-%d.\n", number, lines[count - 1].number);
    else if (prompt->is_attended)
        prompt_say(prompt, "Kept as line %d.\n", number);
}

static int sub_length(const Listing *listing, int first) {
    int end = first + 1;
    while (end < listing->lines.count &&
           !shape_of(listing, listing->lines.items[end].text).starts_sub &&
           !shape_of(listing, listing->lines.items[end - 1].text).ends_sub)
        end++;
    return end - first;
}

// A check takes the whole program, so subs that arrive together are checked together.
void blocks_check_subs(Prompt *prompt) {
    if (!prompt->unchecked_subs.count)
        return;
    const Listing *listing = &prompt->workspace->listing;
    bool *is_new = allocate(listing->lines.count, sizeof *is_new);
    for (int i = 0; i < listing->lines.count; i++) {
        const char *line = listing->lines.items[i].text, *name = sub_name(line);
        if (IS_STATEMENT_OF(line, KEYWORD_SUB, KEYWORD_FUNCTION, KEYWORD_DECLARE) &&
            marks_of_word(&prompt->unchecked_subs, name, first_word_length(name)))
            memset(is_new + i, true, starts_sub(line) ? sub_length(listing, i) : 1);
    }
    Diagnostics found = {0}, own = {0};
    check_listing(listing, &found);
    LIST_EACH (Diagnostic, each, found.list)
        if (each->severity == SEVERITY_ERROR && each->where.line >= 0 && is_new[each->where.line])
            diagnostics_add(&own, each);
    if (own.list.count)
        prompt->status = STATUS_FAILED;
    report_diagnostics(listing, &own);
    diagnostics_free(&found);
    names_free(&prompt->unchecked_subs);
    free(is_new);
}

// A sub that is typed again takes the place of the old one.
static void keep_sub(Prompt *prompt) {
    Listing *listing = &prompt->workspace->listing;
    const char *name = after_first_word(prompt->block.lines.items[0].text);
    int index = blocks_has_sub(prompt, name) ? find_sub_line(listing, name) : NOT_FOUND;
    int last = listing->lines.count ? LIST_LAST(listing->lines).number : 0;
    int number = last < FIRST_SUB_NUMBER ? FIRST_SUB_NUMBER : last + LINE_STEP;
    if (index == NOT_FOUND) {
        index = listing->lines.count;
    } else {
        number = listing->lines.items[index].number;
        listing_remove(listing, index, sub_length(listing, index));
    }
    insert_block(prompt, index, number, LINE_STEP);
    redefine(prompt);
}

// They get the numbers 1, 2, 3..., ahead of any line that the user is likely to type.
static void keep_declaration(Prompt *prompt) {
    const Listing *listing = &prompt->workspace->listing;
    int index = 0;
    LIST_EACH (Line, line, listing->lines)
        if (!strcmp(skip_blanks(line->text), prompt->block.lines.items[0].text))
            return;
    while (index < listing->lines.count && listing->lines.items[index].number <= index + 1)
        index++;
    insert_block(prompt, index, index + 1, 1);
}

static void forget_block(Prompt *prompt) {
    listing_clear(&prompt->block);
    prompt->open_blocks = 0;
    prompt->in_sub = false;
    prompt->owes_ok = true;
}

static void close_block(Prompt *prompt) {
    const char *first = prompt->block.lines.items[0].text;
    if (shape_of(&prompt->block, first).starts_sub) {
        keep_sub(prompt);
    } else if (prompt->unchecked_subs.count && is_comment(first)) {
        prompt->owes_ok = true; // running it would only break up the check of the subs around it
    } else if (IS_STATEMENT_OF(first, KEYWORD_DECLARE) && !prompt->is_attended &&
               !marks_of_sub(prompt, sub_name(first))) {
        keep_declaration(prompt); // nothing can contradict it, so it need not be compiled yet
        redefine(prompt);
    } else {
        entry_run_direct(prompt, &prompt->block);
        if (prompt->status == STATUS_OK && is_declaration(first, prompt->block.dialect))
            keep_declaration(prompt);
    }
    forget_block(prompt);
}

void blocks_abandon(Prompt *prompt) {
    if (prompt->in_sub)
        keep_sub(prompt);
    else if (prompt->block.lines.count)
        prompt_complain(prompt, "the block was not closed, so it has not run");
    if (prompt->block.lines.count)
        forget_block(prompt);
}

static void add_to_block(Prompt *prompt, const Line *line) {
    LineShape shape = shape_of(&prompt->block, line->text);
    if (shape.starts_sub)
        blocks_abandon(prompt);
    else if (shape.ends_sub && !prompt->in_sub)
        return; // its RETURN has closed the sub already
    listing_append(&prompt->block, *line);
    prompt->in_sub |= shape.starts_sub;
    prompt->open_blocks -= MIN(shape.closes, prompt->open_blocks);
    prompt->open_blocks += shape.opens;
    bool returns = prompt->block.dialect == &dialect_ibasic && !prompt->open_blocks &&
                   IS_STATEMENT_OF(line->text, KEYWORD_RETURN);
    if (prompt->in_sub ? shape.ends_sub || returns : !prompt->open_blocks)
        close_block(prompt);
}

void blocks_enter(Prompt *prompt, const char *text) {
    bool is_open = prompt->block.lines.count;
    if (is_empty(text)) {
        if (is_open && prompt->is_attended && !line_editor_in_paste(prompt->editor))
            prompt_say(prompt, prompt->open_blocks
                                   ? "The block is still open; Ctrl-C gives it up.\n"
                               : prompt->block.dialect == &dialect_ibasic
                                   ? "RETURN or ENDSUB ends the sub.\n"
                                   : "END SUB or END FUNCTION ends it.\n");
        return;
    }
    prompt->block.dialect = prompt->workspace->listing.dialect;
    Listing typed = {.dialect = prompt->block.dialect, .codepage = prompt->block.codepage};
    entry_take_line(skip_blanks(text), &typed);
    if (blocks_report_line(prompt, &typed, 0)) {
        prompt->status = STATUS_FAILED;
        prompt->owes_ok = true;
        if (is_open && prompt->editor && !signals_wait(prompt->workspace->settings.input, 0))
            buffer_add_string(&prompt->draft, skip_blanks(text)); // to be corrected
    } else {
        add_to_block(prompt, typed.lines.items);
    }
    listing_clear(&typed);
}
