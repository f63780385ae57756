#include <stdio.h>

int main(void) {
    static int a[62][62], b[62][62];
    int population = 0;
    for (int y = 1; y <= 60; y++)
        for (int x = 1; x <= 60; x++)
            a[y][x] = (x * x + y * y * 3 + x * y) % 7 < 3;
    for (int generation = 1; generation <= 3000; generation++) {
        for (int y = 1; y <= 60; y++)
            for (int x = 1; x <= 60; x++) {
                int n = a[y - 1][x - 1] + a[y - 1][x] + a[y - 1][x + 1] + a[y][x - 1] +
                        a[y][x + 1] + a[y + 1][x - 1] + a[y + 1][x] + a[y + 1][x + 1];
                b[y][x] = n == 3 ? 1 : n == 2 ? a[y][x] : 0;
            }
        for (int y = 1; y <= 60; y++)
            for (int x = 1; x <= 60; x++)
                population += a[y][x] = b[y][x];
    }
    printf("%d\n", population);
}
