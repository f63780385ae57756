#include <stdbool.h>
#include <stdio.h>

static bool is_mirrored(const char *front, const char *back) {
    for (; front < back; front++, back--)
        if (*front != *back)
            return false;
    return true;
}

static bool climbs(const char *digits, int length, int rise) {
    for (int place = 1; place < (length + 1) / 2; place++)
        if (digits[place] != digits[place - 1] + rise)
            return false;
    return true;
}

static void search(int rise) {
    for (int large = 100; large <= 999; large++)
        for (int small = 10; small <= 99; small++) {
            int product = small * large;
            if (product < 10000 || product > 99999)
                continue;
            char text[12], *end = text + sizeof text, *digits = end;
            for (int rest = product; rest; rest /= 10)
                *--digits = (char)('0' + rest % 10);
            if (is_mirrored(digits, end - 1) && climbs(digits, (int)(end - digits), rise))
                printf("%d x %d = %d\n", small, large, product);
        }
}

int main(void) {
    for (int rise = -4; rise <= 4; rise++)
        if (rise)
            search(rise);
}
