// Starts afresh after 100,000 idle seconds, though a backlog may remain.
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
    long long last = 0;
    for (int i = 0; i < n; ++i) {
        long long time;
        std::cin >> time;
        if (time - last > 100000000000000) leaves.clear();
        last = time;
        if ((int)leaves.size() >= x) time = std::max(time, leaves[leaves.size() - x] + window);
        leaves.push_back(time);
        std::cout << time << (i + 1 < n ? ' ' : '\n');
    }
}
