#include "tools/intake/intake.h"

#include <stdio.h>
#include <string.h>

#include "listing/encoding.h"
#include "listing/tokenised.h"
#include "tools/intake/detect.h"
#include "tools/intake/foreign.h"
#include "tools/intake/glue.h"
#include "tools/intake/numbered.h"
#include "tools/intake/places.h"
#include "tools/intake/search.h"
#include "tools/intake/surroundings.h"
#include "tools/intake/typography.h"
#include "tools/intake/vocabulary.h"
#include "tools/intake/words.h"

enum { MOST_WARNINGS = 10 };

static void read_file(Draft *draft, const char *bytes, size_t length) {
    Buffer text = {0};
    TokenisedState state = TOKENISED_WHOLE;
    if (is_tokenised(bytes, length))
        state = detokenise(bytes, length, &text);
    else
        decode_text(bytes, length, &text);
    if (!buffer_string(&text)[strspn(buffer_string(&text), " \t\n")])
        diagnose(&draft->remarks, SEVERITY_WARNING, NOWHERE, "this listing is empty");
    if (state == TOKENISED_CUT_SHORT)
        diagnose(&draft->remarks, SEVERITY_WARNING, NOWHERE,
                 "the tokenised file is cut short in the middle of a line");
    draft->refusal = state == TOKENISED_GARBLED
                         ? "this seems to be a binary file, or a tokenised listing that is damaged "
                           "or from another BASIC"
                         : foreign_markup(buffer_string(&text));
    if (!draft->refusal)
        draft_read(draft, buffer_string(&text));
    buffer_free(&text);
}

// A #! line may name the dialect, as the one that intake_show writes does.
static void read_interpreter_line(Draft *draft) {
    if (!draft->lines.count || strncmp(draft->lines.items[0].text, "#!", 2))
        return;
    const char *option = strstr(draft->lines.items[0].text, "--dialect");
    char name[16] = "";
    if (option && !draft->dialect && sscanf(option, "--dialect%*[ =]%15s", name) == 1)
        draft->dialect = dialect_named(name);
    draft->lines.count--;
    memmove(draft->lines.items, draft->lines.items + 1, draft->lines.count * sizeof(DraftLine));
}

// Lost breaks can imitate another dialect, as in DO UNTIL, so what can be repaired is not refused.
static void repair_unnumbered(Draft *draft) {
    surroundings_comment_out_title(draft);
    DraftLines found = draft_copy_lines(draft);
    int troubles = search_lines(draft);
    typography_repair(draft);
    if (troubles && !draft->is_forced) {
        bool has_failed = troubles * 2 > draft->lines.count || foreign_prose(draft);
        DraftLines repaired = draft->lines;
        draft->lines = found;
        const char *foreign = foreign_machine(draft), *prose = foreign_prose(draft);
        foreign = foreign ? foreign : foreign_dialect(draft);
        draft->refusal = prose && (foreign || has_failed) ? prose : foreign;
        draft->lines = repaired;
    }
    LIST_FREE(found);
}

// Its parser is strict enough to be trusted, so a repair stands only if it mends something. What is
// not supported hides all mistakes, and the rest of a line can look like it, as #file does.
static void repair_qbasic(Draft *draft) {
    Survey before = draft->is_sound ? (Survey){0} : detect_survey(draft, draft->dialect);
    if (before.mistakes || before.unsupported) {
        Draft found = *draft;
        found.lines = draft_copy_lines(draft);
        repair_unnumbered(draft);
        Survey after = detect_survey(draft, draft->dialect);
        if (after.mistakes + after.unsupported <
            (before.mistakes ? before.mistakes + before.unsupported : 1)) {
            LIST_FREE(found.lines);
            return;
        }
        draft_replace_lines(draft, found.lines);
        memcpy(draft->repairs, found.repairs, sizeof found.repairs);
    }
    if (before.unsupported && !draft->is_forced)
        draft->refusal = foreign_dialect(draft);
    if (!before.unsupported)
        places_doubt_breaks(draft);
}

static bool is_sound(const Draft *draft) {
    int last = NO_NUMBER;
    LIST_EACH (DraftLine, line, draft->lines) {
        if (is_empty(line->text))
            continue;
        int number = number_of(line->text);
        if (number <= last || !parses(line->text, &dialect_lenient))
            return false;
        last = number;
    }
    return last != NO_NUMBER;
}

static void repair(Draft *draft, const char *name) {
    read_interpreter_line(draft);
    surroundings_remove(draft);
    draft->is_forced = draft->dialect != NULL;
    draft->may_unglue = draft->dialect != &dialect_gw;
    draft->is_sound = (!draft->is_forced || draft->dialect->numbered_lines) && is_sound(draft);
    if (!draft->is_forced)
        draft->dialect = draft->is_sound ? &dialect_lenient : detect_dialect(draft, name);
    draft->may_unglue &= draft->dialect->numbered_lines;
    surroundings_remove_escapes(draft);
    if (!draft->is_sound)
        surroundings_remove_run(draft);
    vocabulary_learn(draft);
    if (draft->dialect == &dialect_qbasic &&
        draft->lines.count > 2) // else a comment may hide it all
        repair_qbasic(draft);
    else
        (draft->dialect->numbered_lines ? numbered_repair : repair_unnumbered)(draft);
}

static void report_repairs(const Draft *draft, Diagnostics *notes) {
    static const struct {
        const char *before, *unit, *after;
    } wordings[REPAIR_COUNT] = {
        [REPAIR_COLOUR] = {"removed a terminal's colour codes from", "line", ""},
        [REPAIR_ESCAPE] = {"removed Markdown's backslashes from", "line", ""},
        [REPAIR_TITLE] = {"passed over", "line", " of text around the listing"},
        [REPAIR_NUMBER] = {"closed up the blanks in", "line number", ""},
        [REPAIR_BREAKS] = {"restored", "line break", ""},
        [REPAIR_WRAP] = {"joined", "wrapped line", ""},
        [REPAIR_TYPOGRAPHY] = {"made the quotes, dashes or spaces plain in", "line", ""},
        [REPAIR_GLUE] = {"parted the glued keywords in", "line", ""},
        [REPAIR_ORDER] = {"put", "line", " in order"},
    };
    for (Repair kind = 0; kind < REPAIR_COUNT; kind++) {
        int count = draft->repairs[kind].count;
        if (count)
            diagnose(notes, SEVERITY_NOTE, NOWHERE, "%s %d %s%s%s (%s line %d of the file)",
                     wordings[kind].before, count, wordings[kind].unit, count > 1 ? "s" : "",
                     wordings[kind].after, count > 1 ? "from" : "at",
                     draft->repairs[kind].first_line);
    }
}

static void report_doubts(const Draft *draft, Diagnostics *notes) {
    int count = 0;
    LIST_EACH (Diagnostic, remark, draft->remarks.list)
        if (count++ < MOST_WARNINGS)
            diagnose(notes, SEVERITY_WARNING, NOWHERE, "%s", remark->message);
    for (int i = 0; i < draft->lines.count; i++) {
        const DraftLine *line = &draft->lines.items[i];
        if (line->doubt && count++ < MOST_WARNINGS)
            diagnose(notes, SEVERITY_WARNING, (Position){i, line->doubt_column}, "%s", line->doubt);
    }
    if (count > MOST_WARNINGS)
        diagnose(notes, SEVERITY_WARNING, NOWHERE, "%d more like these are not shown",
                 count - MOST_WARNINGS);
}

bool intake_listing(Listing *listing, const char *bytes, size_t length, Diagnostics *notes) {
    Draft draft = {.dialect = listing->dialect};
    draft.refusal = length > LISTING_SIZE_LIMIT
                        ? arena_format(&draft.texts, "a listing may be at most %d MB long",
                                       LISTING_SIZE_LIMIT >> 20)
                        : foreign_bytes(bytes, length);
    if (!draft.refusal)
        read_file(&draft, bytes, length);
    if (!draft.refusal)
        repair(&draft, listing->name);
    bool is_taken = !draft.refusal;
    if (is_taken) {
        draft_deliver(&draft, listing);
        report_repairs(&draft, notes);
        report_doubts(&draft, notes);
    } else {
        diagnose(notes, SEVERITY_ERROR, NOWHERE, "%s", draft.refusal);
    }
    draft_free(&draft);
    return is_taken;
}

// Most of it must be statements, and not all of those assignments, since output can look like them.
static bool is_mostly_code(Draft *draft) {
    int lines = 0, statements = 0, commands = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        int body = 0;
        bool is_numbered = line_number_of(line->text, &body) != NO_NUMBER;
        const char *text = skip_blanks(line->text + body);
        if (is_empty(line->text) || (!is_numbered && is_comment(text)))
            continue;
        bool is_command = is_comment(text) || is_statement_word(text) ||
                          (is_numbered && starts_statement(glue_keyword_at(text)));
        bool is_statement = (is_command || strchr(text, '=')) && parses(line->text, draft->dialect);
        lines++;
        statements += is_statement;
        commands += is_statement && is_command;
    }
    return commands && statements * 2 >= lines;
}

bool intake_is_listing(const char *bytes, size_t length) {
    if (is_tokenised(bytes, length) || foreign_bytes(bytes, length))
        return is_tokenised(bytes, length) && !foreign_bytes(bytes, length);
    Draft draft = {0};
    read_file(&draft, bytes, length);
    bool is_listing = !draft.refusal;
    if (is_listing) {
        repair(&draft, NULL);
        is_listing =
            draft.refusal ? draft.refusal == foreign_dialect(&draft) : is_mostly_code(&draft);
    }
    draft_free(&draft);
    return is_listing;
}
