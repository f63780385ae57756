#include <stdio.h>

int main(void) {
    int powers[10], total = 0;
    for (int d = 0; d <= 9; d++)
        powers[d] = d * d * d * d * d;
    for (int n = 10; n <= 1999999; n++) {
        char text[12], *end = text + sizeof text, *digit = end;
        for (int rest = n; rest; rest /= 10)
            *--digit = (char)('0' + rest % 10);
        int sum = 0;
        while (digit < end)
            sum += powers[*digit++ - '0'];
        total += sum == n ? n : 0;
    }
    printf("%d\n", total);
}
