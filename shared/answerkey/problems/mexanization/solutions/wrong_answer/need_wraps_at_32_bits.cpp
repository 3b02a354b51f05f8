// Never stops the walk early, so a need that keeps doubling wraps around at 32 bits.
#include <algorithm>
#include <cstdint>
#include <cstdio>

static int copies[200002];

static bool can_make(int target, int length) {
    std::uint32_t need = 1, zeros = length;
    for (int v = target - 1; v > 0; v--) {
        std::uint32_t used = std::min<std::uint32_t>(need, copies[v]);
        zeros -= used;
        need += need - used;
    }
    return need <= zeros;
}

int main() {
    int cases, n, value;
    if (std::scanf("%d", &cases) != 1) return 1;
    while (cases-- && std::scanf("%d", &n) == 1) {
        std::fill(copies, copies + n + 1, 0);
        int best = 0;
        for (int i = 1; i <= n && std::scanf("%d", &value) == 1; i++) {
            if (value <= n) copies[value]++;
            while (best < i && can_make(best + 1, i)) best++;
            std::printf("%d ", i == 1 ? std::max(value, best) : best);
        }
        std::puts("");
    }
}
