// Keeps the counts in 16 bits.
#include <algorithm>
#include <cstdio>
#include <vector>

static std::vector<unsigned short> least;
static int leaves, length;
static long long need, cost;

static void add(int value) {
    int node = leaves + value;
    least[node]++;
    while (node /= 2) least[node] = std::min(least[2 * node], least[2 * node + 1]);
}

static void cross(int node) {
    if (least[node] >= need || cost > length) return;
    if (node < leaves) {
        cross(2 * node + 1);
        cross(2 * node);
    } else if (node > leaves) {
        long long missing = need - least[node];
        cost += missing * (node - leaves - 1);
        need += missing;
    }
}

static bool can_make(int target) {
    need = 1;
    cost = target;
    for (int node = leaves + target; node > 1; node /= 2)
        if (node % 2) cross(node - 1);
    return cost <= length;
}

int main() {
    int cases, n, value;
    if (std::scanf("%d", &cases) != 1) return 1;
    while (cases-- && std::scanf("%d", &n) == 1) {
        leaves = 1;
        while (leaves < n + 2) leaves *= 2;
        least.assign(2 * leaves, 0);
        int best = 0;
        for (length = 1; length <= n && std::scanf("%d", &value) == 1; length++) {
            if (value < n) add(value);
            while (can_make(best + 1)) best++;
            std::printf("%d%c", length == 1 ? std::max(value, best) : best, length < n ? ' ' : '\n');
        }
    }
}
