// Leaves the target alone, and switches every other room until none can send anybody.
#include <iostream>
#include <vector>

long long gathered(std::vector<long long> held, int target) {
    for (bool moved = true; moved;) {
        moved = false;
        for (int room = 1; room + 1 < (int)held.size(); ++room) {
            if (room == target || held[room] < 2) continue;
            held[room - 1] += held[room] / 2;
            held[room + 1] += held[room] / 2;
            held[room] %= 2;
            moved = true;
        }
    }
    return held[target];
}

int main() {
    int cases, n;
    std::cin >> cases;
    while (cases-- && std::cin >> n) {
        std::vector<long long> held(n + 2);
        for (int room = 1; room <= n; ++room) std::cin >> held[room];
        for (int room = 1; room <= n; ++room)
            std::cout << gathered(held, room) << (room < n ? ' ' : '\n');
    }
}
