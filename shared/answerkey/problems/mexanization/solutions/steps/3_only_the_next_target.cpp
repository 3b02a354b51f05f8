// The answers never fall, so it checks only the next target. Each check walks all values. O(n^2).
#include <algorithm>
#include <cstdio>

static int copies[200002];

static bool can_make(int target, int length) {
    long long need = 1, cost = target;
    for (int v = target - 1; v > 0 && cost <= length; v--) {
        if (copies[v] >= need) continue;
        cost += (need - copies[v]) * (v - 1);
        need += need - copies[v];
    }
    return cost <= length;
}

int main() {
    int cases, n, value;
    if (std::scanf("%d", &cases) != 1) return 1;
    while (cases-- && std::scanf("%d", &n) == 1) {
        std::fill(copies, copies + n + 1, 0);
        int best = 0;
        for (int i = 1; i <= n && std::scanf("%d", &value) == 1; i++) {
            if (value <= n) copies[value]++;
            while (can_make(best, i)) best++;
            best--;
            std::printf("%d ", i == 1 ? std::max(value, best) : best);
        }
        std::puts("");
    }
}
