// IBasic typed without numbers. A block runs when it closes; subs and declarations join the
// program.
#include <string.h>
#include <strings.h>

#include "check/check.h"
#include "console/signals.h"
#include "prompt/state.h"
#include "syntax/parse.h"

static LineShape shape_of(const char *text) {
    return parse_line_shape(text, &dialect_ibasic);
}

bool is_plainly_structured(const char *text) {
    if (parses(text, &dialect_lenient))
        return starts_with_keyword(text, "DEF|DIM") && strchr(text, ':') &&
               parses(text, &dialect_ibasic) && !strchr(text, '(');
    return starts_with_keyword(text, "DEF|DIM|DECLARE|CONST|TYPE|SUB|DO|SELECT|OPENCONSOLE") &&
           parses(text, &dialect_ibasic);
}

int find_sub_line(const Listing *listing, const char *text) {
    text = skip_blanks(text);
    int length = first_word_length(text);
    for (int i = 0; i < listing->lines.count; i++) {
        const char *line = listing->lines.items[i].text, *name = after_first_word(line);
        if (starts_with_keyword(line, "SUB") && first_word_length(name) == length &&
            !strncasecmp(name, text, length))
            return i;
    }
    return NOT_FOUND;
}

// To the parser, `prnt "a"` calls a sub that may be yet to come, but few calls look like that.
static bool is_misspelt(const Prompt *prompt, const char *text) {
    const char *rest = after_first_word(text);
    return (first_word_length(rest) || *rest == '"') &&
           !manual_has(&prompt->manual, FAMILY_IBASIC, text, first_word_length(text)) &&
           find_sub_line(&prompt->workspace->listing, text) == NOT_FOUND;
}

bool report_structured_line(Prompt *prompt, const Listing *listing, int index) {
    const Line *line = &listing->lines.items[index];
    const char *start = skip_blanks(line->text);
    int column = shape_of(line->text).fault_column;
    if (column < 0 && is_misspelt(prompt, start))
        column = (int)(start - line->text);
    if (column < 0)
        return false;
    Listing alone = {.dialect = listing->dialect, .codepage = listing->codepage};
    listing_append(&alone, *line);
    Diagnostics found = {0};
    check_listing(&alone, &found);
    const Diagnostic *fault = NULL; // the others are about lines that are not here
    LIST_EACH (Diagnostic, each, found.list)
        if (!fault && each->where.column == column && each->severity == SEVERITY_ERROR)
            fault = each;
    if (fault)
        listing_report(&alone, fault, stderr);
    diagnostics_free(&found);
    listing_clear(&alone);
    return fault;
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
    if (prompt->is_attended && count > 1)
        say(prompt, "Kept as lines %d-%d.\n", number, lines[count - 1].number);
    else if (prompt->is_attended)
        say(prompt, "Kept as line %d.\n", number);
}

static int sub_length(const Listing *listing, int first) {
    int end = first + 1;
    while (end < listing->lines.count && !shape_of(listing->lines.items[end].text).starts_sub &&
           !shape_of(listing->lines.items[end - 1].text).ends_sub)
        end++;
    return end - first;
}

static void report_mistakes_in(Prompt *prompt, int first, int count) {
    const Listing *listing = &prompt->workspace->listing;
    Diagnostics found = {0};
    check_listing(listing, &found);
    LIST_EACH (Diagnostic, each, found.list)
        if (each->severity == SEVERITY_ERROR && each->where.line >= first &&
            each->where.line < first + count) {
            listing_report(listing, each, stderr);
            prompt->status = STATUS_FAILED;
        }
    diagnostics_free(&found);
}

// A sub that is typed again takes the place of the old one.
static void keep_sub(Prompt *prompt) {
    Listing *listing = &prompt->workspace->listing;
    int index = find_sub_line(listing, after_first_word(prompt->block.lines.items[0].text));
    int last = listing->lines.count ? LIST_LAST(listing->lines).number : 0;
    int number = last < FIRST_SUB_NUMBER ? FIRST_SUB_NUMBER : last + LINE_STEP;
    if (index == NOT_FOUND) {
        index = listing->lines.count;
    } else {
        number = listing->lines.items[index].number;
        listing_remove(listing, index, sub_length(listing, index));
    }
    prompt->status = STATUS_OK;
    insert_block(prompt, index, number, LINE_STEP);
    workspace_redefined(prompt->workspace);
    report_mistakes_in(prompt, index, prompt->block.lines.count);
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
    if (shape_of(first).starts_sub) {
        keep_sub(prompt);
    } else {
        run_direct(prompt, &prompt->block);
        if (prompt->status == STATUS_OK && starts_with_keyword(first, "DEF|DIM|CONST|TYPE|DECLARE"))
            keep_declaration(prompt);
    }
    forget_block(prompt);
}

void abandon_block(Prompt *prompt) {
    if (prompt->in_sub)
        keep_sub(prompt);
    else if (prompt->block.lines.count)
        complain(prompt, "the block was not closed, so it has not run");
    if (prompt->block.lines.count)
        forget_block(prompt);
}

static void add_to_block(Prompt *prompt, const Line *line) {
    LineShape shape = shape_of(line->text);
    if (shape.starts_sub)
        abandon_block(prompt);
    else if (shape.ends_sub && !prompt->in_sub)
        return; // its RETURN has closed the sub already
    listing_append(&prompt->block, *line);
    prompt->in_sub |= shape.starts_sub;
    prompt->open_blocks -= shape.closes < prompt->open_blocks ? shape.closes : prompt->open_blocks;
    prompt->open_blocks += shape.opens;
    bool returns = !prompt->open_blocks && starts_with_keyword(line->text, "RETURN");
    if (prompt->in_sub ? shape.ends_sub || returns : !prompt->open_blocks)
        close_block(prompt);
}

void enter_structured(Prompt *prompt, const char *text) {
    bool is_open = prompt->block.lines.count;
    if (is_empty(text)) {
        if (is_open && prompt->is_attended && !line_editor_in_paste(prompt->editor))
            say(prompt, prompt->open_blocks ? "The block is still open; Ctrl-C gives it up.\n"
                                            : "RETURN or ENDSUB ends the sub.\n");
        return;
    }
    Listing typed = {.dialect = &dialect_ibasic, .codepage = prompt->block.codepage};
    take_line(skip_blanks(text), &typed);
    if (report_structured_line(prompt, &typed, 0)) {
        prompt->status = STATUS_FAILED;
        prompt->owes_ok = true;
        if (is_open && prompt->editor && !signals_wait(prompt->workspace->settings.input, 0))
            buffer_add_string(&prompt->draft, skip_blanks(text)); // to be corrected
    } else {
        add_to_block(prompt, typed.lines.items);
    }
    listing_clear(&typed);
}
