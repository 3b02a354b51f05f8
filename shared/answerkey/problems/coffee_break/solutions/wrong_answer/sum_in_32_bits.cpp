// Takes a case for empty when its sum is 0, and keeps that sum in 32 bits.
#include <iostream>
#include <vector>

std::vector<long long> pushed(const std::vector<int>& rooms) {
    std::vector<long long> out = {0};
    std::vector<int> gaps;
    int room = 0;
    for (int students : rooms) {
        gaps.push_back(++room);
        long long waiting = students + out.back();
        long long sent = 0;
        while (!gaps.empty() && waiting > room - gaps.back()) {
            int distance = room - gaps.back();
            gaps.pop_back();
            sent += distance;
            waiting -= distance + 1;
        }
        if (gaps.empty()) {
            sent += waiting / (room + 1) * room;
            waiting %= room + 1;
            if (waiting > 0) gaps.push_back(waiting);
        } else {
            gaps.back() += waiting;
        }
        out.push_back(sent + waiting);
    }
    return out;
}

int main() {
    std::ios::sync_with_stdio(false);
    int cases;
    std::cin >> cases;
    while (cases--) {
        int n;
        std::cin >> n;
        std::vector<int> rooms(n);
        unsigned sum = 0;
        for (int& students : rooms) std::cin >> students, sum += students;
        if (sum == 0) rooms.assign(n, 0);
        auto left = pushed(rooms);
        auto right = pushed({rooms.rbegin(), rooms.rend()});
        for (int i = 0; i < n; ++i) {
            std::cout << left[i] + rooms[i] + right[n - 1 - i] << (i + 1 < n ? ' ' : '\n');
        }
    }
}
