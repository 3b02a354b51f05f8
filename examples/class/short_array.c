// An example submission for the rate limiter. It gives up after 10,000 requests.
#include <stdio.h>

long long leaves[10000];

int main(void) {
    long long most, seconds, count;
    if (scanf("%lld / %lld %lld", &most, &seconds, &count) != 3) return 1;
    for (int i = 0; i < count && i < 10000; i++) {
        if (scanf("%lld", &leaves[i]) != 1) return 1;
        long long allowed = i < most ? 0 : leaves[i - most] + seconds * 1000000000;
        if (leaves[i] < allowed) leaves[i] = allowed;
        printf("%lld ", leaves[i]);
    }
}
