// Gives each request the one of X places that is free first. O(N X).
// A double holds every time below 2^53 exactly, and rounds the later ones.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int x, y, n;
    if (std::scanf("%d / %d %d", &x, &y, &n) != 3) return 1;
    std::vector<double> free_at(x);
    for (long long time; n-- && std::scanf("%lld", &time) == 1;) {
        double& place = *std::min_element(free_at.begin(), free_at.end());
        double leaves = std::max<double>(time, place);
        place = leaves + y * 1e9;
        std::printf("%lld%c", (long long)leaves, n ? ' ' : '\n');
    }
}
