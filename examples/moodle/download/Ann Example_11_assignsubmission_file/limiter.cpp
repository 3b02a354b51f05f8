// An example submission for the rate limiter. It is right.
#include <cstdio>
#include <vector>

int main() {
    long long most, seconds, count;
    if (std::scanf("%lld / %lld %lld", &most, &seconds, &count) != 3) return 1;
    std::vector<long long> leaves(count);
    for (long long i = 0; i < count; i++) {
        if (std::scanf("%lld", &leaves[i]) != 1) return 1;
        if (i >= most && leaves[i] < leaves[i - most] + seconds * 1000000000)
            leaves[i] = leaves[i - most] + seconds * 1000000000;
        std::printf("%lld ", leaves[i]);
    }
}
