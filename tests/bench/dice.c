#include <stdio.h>

int main(void) {
    long long x = 1;
    int n = 0;
    for (int i = 1; i <= 6000000; i++) {
        x = x * 48271 % 2147483647;
        n += x % 6 == 5;
    }
    printf("%d %lld\n", n, x);
}
