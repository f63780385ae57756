#include <stdio.h>

static int divisor_sum(int n) {
    int sum = 1;
    for (int d = 2; d * d <= n; d++) {
        int q = n / d;
        if (q * d == n)
            sum += q > d ? d + q : d;
    }
    return sum;
}

int main(void) {
    int pairs = 0;
    for (int a = 2; a < 60000; a++) {
        int b = divisor_sum(a);
        pairs += b > a && divisor_sum(b) == a;
    }
    printf("%d\n", pairs);
}
