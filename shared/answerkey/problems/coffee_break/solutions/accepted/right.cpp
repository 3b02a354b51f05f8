// Leave the target room alone, and switch the others until each holds 0 or 1. O(n).
#include <iostream>
#include <vector>

// Element i is how many students the first i rooms can push into the next one.
std::vector<long long> pushed(const std::vector<int>& rooms) {
    std::vector<long long> out = {0};
    std::vector<int> gaps;  // the empty rooms so far; each of the others holds one student
    int room = 0;
    for (int students : rooms) {
        gaps.push_back(++room);
        long long waiting = students + out.back();
        long long sent = 0;
        // Each student moves the nearest gap one step closer and pushes one student out.
        // When the gap has reached this room, the next student fills it.
        while (!gaps.empty() && waiting > room - gaps.back()) {
            int distance = room - gaps.back();
            gaps.pop_back();
            sent += distance;
            waiting -= distance + 1;
        }
        if (gaps.empty()) {  // room 0 acts as a gap that never runs out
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
        for (int& students : rooms) std::cin >> students;
        auto left = pushed(rooms);
        auto right = pushed({rooms.rbegin(), rooms.rend()});
        for (int i = 0; i < n; ++i) {
            std::cout << left[i] + rooms[i] + right[n - 1 - i] << (i + 1 < n ? ' ' : '\n');
        }
    }
}
