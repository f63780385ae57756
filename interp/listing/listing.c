#include "listing/listing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

int line_number_of(const char *text, int *body) {
    int at = (int)strspn(text, " \t"), number = 0;
    *body = 0;
    if (!isdigit((unsigned char)text[at]))
        return NO_NUMBER;
    for (; isdigit((unsigned char)text[at]); at++)
        if ((number = number * 10 + (text[at] - '0')) > 65535)
            return NO_NUMBER;
    *body = at;
    return number;
}

void listing_append(Listing *listing, Line line) {
    line.text = copy_string(line.text);
    LIST_PUSH(listing->lines, line);
}

void listing_store(Listing *listing, Line line) {
    int index = listing_seek(listing, line.number);
    listing_append(listing, line);
    Line *place = &listing->lines.items[index], *last = &LIST_LAST(listing->lines), copy = *last;
    if (place < last && place->number == line.number) {
        free(place->text);
        listing->lines.count--;
    } else {
        memmove(place + 1, place, (last - place) * sizeof *place);
    }
    *place = copy;
}

int listing_seek(const Listing *listing, int number) {
    int low = 0, high = listing->lines.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (listing->lines.items[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void listing_remove(Listing *listing, int first_index, int count) {
    if (count <= 0)
        return;
    Line *first = &listing->lines.items[first_index];
    for (int i = 0; i < count; i++)
        free(first[i].text);
    listing->lines.count -= count;
    memmove(first, first + count, (listing->lines.count - first_index) * sizeof *first);
}

Listing listing_copy(const Listing *listing) {
    Listing copy = {.name = listing->name ? copy_string(listing->name) : NULL,
                    .dialect = listing->dialect,
                    .codepage = listing->codepage};
    LIST_EACH (Line, line, listing->lines)
        listing_append(&copy, *line);
    return copy;
}

void listing_clear(Listing *listing) {
    listing_remove(listing, 0, listing->lines.count);
    LIST_FREE(listing->lines);
    free(listing->name);
    listing->name = NULL;
}
