#include "tools/intake/detect.h"

#include <string.h>

#include "tools/intake/glue.h"
#include "tools/intake/numbered.h"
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

const Dialect *detect_dialect(Draft *draft) {
    draft->dialect = &dialect_lenient; // in which numbered lines are tried
    return has_numbered_lines(draft) || has_numbers_within(draft) ? &dialect_lenient
                                                                  : &dialect_ibasic;
}
