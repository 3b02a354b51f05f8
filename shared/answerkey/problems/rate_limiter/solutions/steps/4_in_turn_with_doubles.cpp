// The places come free in turn, so request i waits only for request i - X. O(N).
// A double holds every time below 2^53 exactly, and rounds the later ones.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int x, y, n;
    if (std::scanf("%d / %d %d", &x, &y, &n) != 3) return 1;
    std::vector<double> leaves(n);
    for (int i = 0; i < n; ++i) {
        long long time;
        if (std::scanf("%lld", &time) != 1) return 1;
        leaves[i] = time;
        if (i >= x) leaves[i] = std::max(leaves[i], leaves[i - x] + y * 1e9);
        std::printf("%lld%c", (long long)leaves[i], i + 1 < n ? ' ' : '\n');
    }
}
