// A request leaves when it has arrived and the one X places before it left Y seconds ago. O(N).
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int x, y, n;
    char slash;
    std::cin >> x >> slash >> y >> n;
    long long window = y * 1000000000LL;
    std::vector<long long> leaves;
    for (int i = 0; i < n; ++i) {
        long long time;
        std::cin >> time;
        if (i >= x) time = std::max(time, leaves[i - x] + window);
        leaves.push_back(time);
        std::cout << time << (i + 1 < n ? ' ' : '\n');
    }
}
