// How wide the page was that a listing stood on, and what it did with longer lines.
#include <string.h>

#include "tools/intake/draft.h"
#include "tools/intake/words.h"

enum { WIDEST_PAGE = 132 };

size_t longest_line(const Draft *draft) {
    size_t longest = 0;
    LIST_EACH (DraftLine, line, draft->lines)
        if (strlen(line->text) > longest && strpbrk(skip_blanks(line->text), " \xff"))
            longest = strlen(line->text);
    return longest;
}

bool had_no_room(size_t width, const DraftLine *line) {
    return width && strlen(line[-1].text) + strcspn(skip_blanks(line->text), " ") >= width;
}

PageLayout measure_page(Draft *draft, bool (*starts_line)(Draft *draft, const char *text)) {
    size_t width = longest_line(draft), before = 0;
    if (width < NARROWEST_PAGE || width > WIDEST_PAGE)
        return (PageLayout){0};
    int at_edge = 0, short_of_it = 0, wrapped = 0;
    LIST_EACH (DraftLine, line, draft->lines) {
        bool starts = starts_line(draft, line->text);
        if (before && !starts && *skip_blanks(line->text)) {
            *(before == width ? &at_edge : &short_of_it) += 1;
            wrapped += had_no_room(width, line);
        }
        before = at_edge || starts ? strlen(line->text) : 0; // a title is no evidence
    }
    bool is_usual = width == 40 || width == 64 || width == 72 || width == 79 || width == 80;
    bool cuts_words = at_edge > 2 * short_of_it + !is_usual;
    return (PageLayout){width, cuts_words, !cuts_words && wrapped > 1};
}

bool was_cut_before(const PageLayout *page, const DraftLine *line) {
    return page->cuts_words && strlen(line[-1].text) == page->width;
}

const char *join_texts(Draft *draft, const char *start, const char *rest, bool with_blank) {
    with_blank = with_blank && !is_blank(start[strlen(start) - 1]);
    return arena_format(&draft->texts, "%s%s%s", start, with_blank ? " " : "", rest);
}
