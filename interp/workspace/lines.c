// Finds and numbers the lines of the workspace's listing.
#include "runtime/builtins.h"
#include "workspace/workspace.h"

int find_line(const Listing *listing, int number) {
    int index = listing_seek(listing, number);
    return index < listing->lines.count && listing->lines.items[index].number == number ? index
                                                                                        : NOT_FOUND;
}

void find_range(const Listing *listing, const Value *ends, int *first_index, int *count) {
    *first_index = ends[0].wide == OMITTED ? 0 : listing_seek(listing, (int)ends[0].wide);
    int end = ends[1].wide == OMITTED ? listing->lines.count
                                      : listing_seek(listing, (int)ends[1].wide + 1);
    *count = end > *first_index ? end - *first_index : 0;
}

void number_lines(Listing *listing) {
    int step = listing->lines.count < LAST_LINE_NUMBER / LINE_STEP ? LINE_STEP : 1;
    for (int i = 0; i < listing->lines.count; i++)
        listing->lines.items[i].number = (i + 1) * step;
}

void forget_file_places(Listing *listing) {
    LIST_EACH (Line, line, listing->lines)
        line->file_line = line->file_column = 0;
}
