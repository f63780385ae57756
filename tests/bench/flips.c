#include <stdio.h>

enum { N = 9 };

static void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

int main(void) {
    int p[N + 1], q[N + 1], c[N + 1], most = 0, sum = 0;
    for (int i = 1; i <= N; i++)
        p[i] = i, c[i] = 1;
    for (;;) {
        int flips = 0, r = 2;
        for (int i = 1; i <= N; i++)
            q[i] = p[i];
        for (int k; (k = q[1]) != 1; flips++)
            for (int i = 1; i <= k / 2; i++)
                swap(&q[i], &q[k + 1 - i]);
        most = flips > most ? flips : most;
        sum += flips;
        for (; r <= N && c[r] == r; r++)
            c[r] = 1;
        if (r > N)
            break;
        swap(&p[r % 2 ? 1 : c[r]], &p[r]);
        c[r]++;
    }
    printf("%d %d\n", most, sum);
}
