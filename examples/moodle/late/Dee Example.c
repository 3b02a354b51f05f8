// An example submission for the rate limiter. It is right.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    long long most, seconds, count;
    if (scanf("%lld / %lld %lld", &most, &seconds, &count) != 3) return 1;
    long long *leaves = malloc(count * sizeof *leaves);
    for (int i = 0; i < count; i++) {
        if (scanf("%lld", &leaves[i]) != 1) return 1;
        long long allowed = i < most ? 0 : leaves[i - most] + seconds * 1000000000;
        if (leaves[i] < allowed) leaves[i] = allowed;
        printf("%lld ", leaves[i]);
    }
}
