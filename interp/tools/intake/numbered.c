// Line-numbered listings: how they are told, the order of their repairs, and that of their lines.
#include <stdlib.h>
#include <string.h>

#include "tools/intake/draft.h"
#include "tools/intake/words.h"

bool has_line_numbers(Draft *draft) {
    int numbered = 0, others = 0, comments = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        if (is_comment(line->text))
            comments++;
        else if (number_of(line->text) == NO_NUMBER)
            others += !is_empty(line->text) + 2 * count_ibasic_words(line->text);
        else if (!numbered && !others &&
                 (!comments || starts_like_statement(skip_blanks(line->text))))
            return true;
        else
            numbered += !is_bare_number(line->text) && is_sound_numbered(draft, line->text);
    }
    return numbered && numbered * 4 >= others;
}

static int compare_lines(const void *a, const void *b) {
    const DraftLine *first = a, *second = b;
    int order = number_of(first->text) - number_of(second->text);
    order = order ? order : first->file_line - second->file_line;
    return order ? order : first->file_column - second->file_column;
}

// As when they are typed, the later of two lines with one number replaces the earlier.
static void put_in_order(Draft *draft) {
    DraftLine *lines = draft->lines.items;
    for (int i = 1; i < draft->lines.count; i++)
        if (number_of(lines[i].text) < number_of(lines[i - 1].text))
            draft_count_repair(draft, REPAIR_ORDER, &lines[i], 1);
    if (draft->repairs[REPAIR_ORDER].count)
        qsort(lines, draft->lines.count, sizeof *lines, compare_lines);
    int kept = 0;
    for (int i = 0; i < draft->lines.count; i++) {
        if (kept && number_of(lines[i].text) == number_of(lines[kept - 1].text) &&
            strcmp(lines[i].text, lines[--kept].text)) {
            lines[i].doubt_column = 0;
            lines[i].doubt = arena_format(
                &draft->texts, "this replaces a line with the same number, line %d of the file",
                lines[kept].file_line);
        }
        lines[kept++] = lines[i];
    }
    draft->lines.count = kept;
}

// GW-BASIC reads 2 40 as 240. Where that is out of step, the 2 is likelier the rest of a line.
static void close_up_numbers(Draft *draft) {
    enum { LONGEST_STEP = 100 };
    int last = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        int number = number_of(line->text), whole = 0;
        const char *at = line->text, *body = at + strspn(at, DIGITS " ");
        for (; at < body && whole <= LAST_LINE_NUMBER; at++)
            whole = *at == ' ' ? whole : whole * 10 + *at - '0';
        if (number != NO_NUMBER && number <= last && whole > last && whole <= last + LONGEST_STEP &&
            whole <= LAST_LINE_NUMBER && starts_like_statement(body)) {
            line->text = arena_format(&draft->texts, "%d %s", number = whole, body);
            draft_count_repair(draft, REPAIR_NUMBER, line, 1);
        }
        last = number == NO_NUMBER ? last : number;
    }
}

void repair_numbered(Draft *draft) {
    close_up_numbers(draft);
    join_wrapped(draft);
    if (draft->refusal)
        return;
    restore_numbered_breaks(draft);
    repair_typography(draft);
    if (draft->may_unglue)
        repair_glue(draft);
    put_in_order(draft);
    if (!draft->is_forced)
        draft->refusal = foreign_dialect(draft);
}
