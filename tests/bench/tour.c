#include <stdio.h>

static int tours(int *taken, int square, int visited) {
    static const int jump[] = {-19, -17, -11, -7, 7, 11, 17, 19};
    if (visited == 25)
        return 1;
    int found = 0;
    taken[square] = 1;
    for (int k = 0; k <= 7; k++)
        if (!taken[square + jump[k]])
            found += tours(taken, square + jump[k], visited + 1);
    taken[square] = 0;
    return found;
}

int main(void) {
    int taken[81], total = 0;
    for (int i = 0; i <= 80; i++)
        taken[i] = i < 18 || i > 62 || i % 9 < 2 || i % 9 > 6;
    for (int i = 20; i <= 23; i++)
        total += tours(taken, i, 1);
    printf("%d\n", total);
}
