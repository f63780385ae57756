#include <stdio.h>

static short d[22][18][26];

int main(void) {
    int s = 0;
    for (int t = 1; t <= 1500; t++) {
        d[1 + t % 20][1 + t % 16][1 + t % 24] = 5000;
        for (int f = 1; f <= 20; f++)
            for (int r = 1; r <= 16; r++)
                for (int c = 1; c <= 24; c++) {
                    int around = d[f + 1][r][c] + d[f][r + 1][c] + d[f][r][c + 1] + d[f - 1][r][c];
                    d[f][r][c] = (short)((around + d[f][r][c]) / 5 + 3);
                }
        s += d[7][5][9];
    }
    printf("%d\n", s);
}
