#include <math.h>
#include <stdio.h>

int main(void) {
    int n = 0;
    for (int p = 1; p <= 200; p++) {
        float a = p / 100.F, v = 0;
        for (int t = 1; t <= 5000; t++) {
            float w = v - (sinf(a) + v * .02F) * .01F;
            a += w * .01F;
            n += w * v < 0;
            v = w;
        }
    }
    printf("%d\n", n);
}
